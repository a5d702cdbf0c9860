// The protocol and the relay, with players who run no game.
#include "network.hpp"
#include "support.hpp"

#include <rapidcheck.h>

namespace retick::detail {
namespace {

using Sort = Message::Sort;

class Rooms : public testing::Test {
protected:
    Bot& add(std::uint64_t code, const Weather& weather = {}, std::size_t players = 2) {
        lines.push_back(&network.add_line(weather));
        Bot& bot = bots.emplace_back(network.wire_for(*lines.back()), code, players);
        network.every_frame([&] {
            bot.frame(network.now);
            return true;
        });
        return bot;
    }

    /// Bots 0 and 1, a second into a match.
    std::uint64_t start_match(const Weather& weather = {}) {
        const Bot& host = add(0, weather);
        EXPECT_TRUE(network.run_until([&] { return host.peer.terms.has_value(); }));
        add(host.peer.code, weather);
        EXPECT_TRUE(network.run_until([&] { return host.peer.inputs.first() > 60; }));
        return host.peer.code;
    }

    /// Passes if a bot confirms nearly a second of the right input in a second.
    testing::AssertionResult plays_on(const Bot& bot) {
        const std::int64_t before = bot.peer.inputs.first();
        network.run(1s);
        const std::int64_t ticks = bot.peer.inputs.first() - before;
        if (ticks >= 57 && bot.wrong_inputs == 0 && !bot.peer.refusal && !bot.peer.ending)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << ticks << " ticks, " << bot.wrong_inputs << " wrong";
    }

    Network network;
    std::vector<Network::Line*> lines;
    std::deque<Bot> bots;
};

Bytes hello(std::uint64_t code, std::uint16_t version = protocol_version) {
    return Packet{Packet::Sort::hello, 1, code, version}.encode();
}

TEST(Invitations, ReadBackInEitherCaseAndRefuseWhatIsNotOne) {
    const Invitation invitation{"[::1]:7777", 0x0123456789abcde};
    EXPECT_EQ(invitation.text(), "[::1]:7777/04hmasw9nf6y");
    EXPECT_EQ(Invitation::read("[::1]:7777/04HMASW9NF6Y").code, invitation.code);
    EXPECT_EQ(Invitation::read(invitation.text()).address, invitation.address);
    for (const char* text : {"", "a:1", "a:1/", "/04hmasw9nf6y", "a:1/04hmasw9nf6",
                             "a:1/04hmasw9nf6u", "a:1/000000000000"})
        EXPECT_TRUE(refuses([&] { Invitation::read(text); }, "ADDRESS:PORT/CODE")) << text;
}

TEST(Lanes, DeliverEachMessageOnceAndInOrderWhateverBefallsThePackets) {
    EXPECT_TRUE(rc::check([](std::uint32_t seed) {
        std::mt19937 random(seed);
        std::array lanes{Lane(Packet::Sort::match_lane), Lane(Packet::Sort::match_lane)};
        std::array<std::vector<Bytes>, 2> flying; // Any of them may arrive, at any time, again.
        std::vector<Bytes> sent;
        std::vector<Bytes> arrived;
        const std::size_t largest = 1 + random() % max_message_size;
        for (Duration now{}; sent.size() < 100 || lanes[0].backlog() != 0; now += 5ms) {
            RC_ASSERT(now < 60s);
            for (auto burst = random() % 3 == 0 ? random() % 20 : 0; burst > 0 && sent.size() < 100;
                 --burst)
                lanes[0].send({Sort::piece, sent.emplace_back(random() % largest, char(random()))});
            for (const std::size_t end : {0, 1}) {
                lanes[end].flush(0, now, [&](BytesView packet) {
                    RC_ASSERT(packet.size() <= max_packet_size);
                    flying[end].emplace_back(packet);
                });
                for (int left = 2; left > 0; --left) {
                    const std::size_t size = flying[end].size();
                    const std::size_t back =
                        random() % (random() % 8 == 0 ? size : min<std::size_t>(size, 12));
                    lanes[1 - end].take(Packet::read(flying[end][size - 1 - back]).value(), now);
                }
            }
            while (const auto message = lanes[1].next()) arrived.emplace_back(message->body);
        }
        RC_ASSERT(arrived == sent);
    }));
}

TEST_F(Rooms, NoTickIsConfirmedUntilAllThePlayersAreIn) {
    const Bot& host = add(0, {}, 3);
    network.run(1s);
    add(host.peer.code);
    network.run(20s);
    EXPECT_EQ(host.peer.present, 2);
    EXPECT_EQ(host.peer.wanted, 3);
    EXPECT_FALSE(host.peer.inputs.own());
    add(host.peer.code);
    network.run(1s);
    for (std::size_t seat = 0; seat < 3; ++seat) EXPECT_EQ(bots[seat].peer.inputs.own(), seat);
    EXPECT_TRUE(plays_on(host));
}

TEST_F(Rooms, AWrongCodeANinthPlayerAndAnotherVersionAreToldWhy) {
    const std::uint64_t code = start_match();
    const Bot& guesser = add(code ^ 1);
    for (int count = 2; count < max_players; ++count) add(code);
    network.run(500ms);
    const Bot& ninth = add(code);
    Network::Line& newer = network.add_line({});
    network.wire_for(newer)->send(hello(code, protocol_version + 1));
    network.run(1s);
    EXPECT_EQ(guesser.peer.refusal, Refusal::unknown_room);
    EXPECT_EQ(ninth.peer.refusal, Refusal::room_full);
    EXPECT_EQ(Refusal(Packet::read(newer.inbox.at(0))->number), Refusal::other_version);
}

TEST_F(Rooms, AnAddressThatNeverAnswersGetsLessThanItSentAndNoRoom) {
    const std::uint64_t code = start_match();
    Network::Line& victim = network.add_line({});
    std::array<std::size_t, 2> bytes{};
    victim.tap = [&](BytesView packet, bool up) {
        bytes[up ? 1 : 0] += packet.size();
        EXPECT_LE(bytes[0], bytes[1]);
    };
    const auto forger = network.wire_for(victim);
    for (const Bytes& packet : {hello(0), hello(code), hello(5), hello(code).substr(0, 20),
                                Packet{Packet::Sort::match_lane, 99}.encode()})
        forger->send(packet);
    network.run(20s);
    EXPECT_EQ(victim.inbox.size(), 4);
    EXPECT_EQ(network.relay.rooms(), 1);
    EXPECT_EQ(network.relay.members(), 2);
}

TEST_F(Rooms, OneAddressGetsOnlySoManyAnswersAndRooms) {
    Network::Line& line = network.add_line({});
    const auto wire = network.wire_for(line);
    for (int left = 1000; left > 0; --left) wire->send(hello(0));
    network.run(100ms);
    EXPECT_NEAR(line.inbox.size(), Relay::max_answers_per_second, 1);
    for (const Bytes& welcome : std::exchange(line.inbox, {}))
        wire->send(Packet{Packet::Sort::match_lane, Packet::read(welcome)->number}.encode());
    network.run(100ms);
    EXPECT_EQ(network.relay.rooms(), Relay::max_rooms_per_customer);
    network.run(relay_patience + 1s);
    EXPECT_EQ(network.relay.rooms(), 0);
}

TEST(Relays, OneThatIsInsideAGameMakesNoRoomsForOthers) {
    Network network(1, 0);
    network.relay.open_room();
    Network::Line& line = network.add_line({});
    network.wire_for(line)->send(hello(0));
    network.run(1s);
    EXPECT_EQ(Refusal(Packet::read(line.inbox.at(0))->number), Refusal::no_more_rooms);
}

TEST_F(Rooms, OldPacketsAndCopiesFromElsewhereChangeNothing) {
    start_match();
    std::vector<Bytes> old;
    lines[1]->tap = [&](BytesView packet, bool up) {
        if (up) old.emplace_back(packet);
    };
    network.run(1s);
    lines[1]->tap = {};
    const auto elsewhere = network.wire_for(network.add_line({}));
    for (const Bytes& packet : old) {
        bots[1].wire->send(packet);
        // With the right token, and where the next input belongs.
        Packet forged = Packet::read(packet).value();
        forged.offset += 100;
        forged.data = "\xff\xff\xff\xff";
        elsewhere->send(forged.encode());
    }
    EXPECT_TRUE(plays_on(bots[0]));
    EXPECT_TRUE(plays_on(bots[1]));
}

TEST_F(Rooms, WhoeverSpeaksForAnotherSeatOrRunsFarAheadIsPutOut) {
    const std::vector<std::function<void(Peer&)>> offences{
        [](Peer& peer) { peer.send(static_cast<Sort>(2), "\2\7"); },
        [](Peer& peer) { peer.send(Sort::end, "\2\1"); },
        [](Peer& peer) { peer.send(Sort::input, Bytes(max_input_size + 1, 0)); },
        [](Peer& peer) { peer.send(Sort::terms, "\2other"); },
        [](Peer& peer) { peer.send(Sort::piece, Bytes(max_message_size + 1, 0)); }};
    for (const auto& offence : offences) {
        start_match();
        offence(bots.back().peer);
        network.run(200ms);
        EXPECT_EQ(bots.back().peer.refusal, Refusal::broke_rules);
        EXPECT_TRUE(plays_on(bots[bots.size() - 2]));
    }
    start_match();
    for (int left = 2 * Room::max_lead; left > 0; --left) bots.back().peer.send(Sort::input);
    network.run(200ms);
    EXPECT_EQ(bots.back().peer.refusal, Refusal::broke_rules);
}

TEST_F(Rooms, APlayerWhoStaysConnectedAndSendsNoInputIsDroppedAndNobodyElse) {
    start_match();
    bots[1].withholds = true;
    network.run(relay_patience + 500ms);
    EXPECT_EQ(bots[1].peer.refusal, Refusal::forgotten);
    EXPECT_TRUE(plays_on(bots[0]));
}

TEST_F(Rooms, NobodyWaitsForAPlayerWhoseSocketHasClosed) {
    start_match();
    lines[1]->weather.loss = 1;
    network.relay.hang_up(lines[1]->address);
    EXPECT_TRUE(plays_on(bots[0]));
}

TEST_F(Rooms, ALargeSnapshotCrossesAStormWhileItsGiverPlaysOn) {
    const std::uint64_t code = start_match();
    bots[0].world.resize(300000);
    for (char& byte : bots[0].world) byte = static_cast<char>(network.random());
    const Bot& late = add(code, storm);
    EXPECT_TRUE(plays_on(bots[0]));
    EXPECT_TRUE(plays_on(bots[1]));
    ASSERT_TRUE(network.run_until([&] { return late.peer.snapshot.has_value(); }));
    EXPECT_EQ(late.peer.snapshot, bots[0].world);
}

TEST_F(Rooms, IfTheGiverOfASnapshotLeavesAnotherStartsAgain) {
    const std::uint64_t code = start_match();
    bots[0].world = Bytes(3000000, 'a');
    const Bot& late = add(code);
    network.run(1s);
    bots[0].peer.send(Sort::leave);
    ASSERT_TRUE(network.run_until([&] { return late.peer.snapshot.has_value(); }));
    EXPECT_EQ(late.peer.snapshot, "world");
}

TEST_F(Rooms, AKeyboardPlayerSendsUnder4KBASecondOverALongRoundTrip) {
    start_match({150ms});
    lines[0]->bytes_up = 0;
    network.run(10s);
    EXPECT_LT(lines[0]->bytes_up, 40000);
}

/// A whole conversation, with a late joiner, as either end heard it: each packet after its size.
Bytes conversation(bool up) {
    Network network;
    ByteWriter heard;
    std::deque<Bot> bots;
    for (const Duration wait : {100ms, 300ms, 300ms}) {
        Network::Line& line = network.add_line({});
        if (up || bots.size() == 2)
            line.tap = [&, number = bots.size()](BytesView packet, bool going_up) {
                if (going_up != up) return;
                heard.varint(number);
                heard.string(packet);
            };
        Bot& bot = bots.emplace_back(network.wire_for(line), bots.empty() ? 0 : bots[0].peer.code);
        network.every_frame([&] {
            bot.frame(network.now);
            return true;
        });
        network.run(wait);
    }
    return heard.take();
}

/// Calls `take(line, packet)` for as much of a conversation as can be made out.
template <class Take> void each_packet(BytesView bytes, Take&& take) {
    for (ByteReader in(bytes); in.left() > 2;) {
        const std::size_t line = in.fixed<std::uint8_t>() % 3;
        const std::size_t size = in.fixed<std::uint8_t>();
        // A copy, so that a sanitizer sees a read past its end.
        const BytesView packet = in.raw(min(size, in.left()));
        take(line, std::vector<char>(packet.begin(), packet.end()));
    }
}

TEST(PacketFuzz, NothingThatPlayersSendMakesARelayThrow) {
    std::size_t most_members = 0;
    const int thrown = fuzz(conversation(true), [&](const Bytes& bytes) {
        Network network;
        const std::array lines{&network.add_line({}), &network.add_line({}), &network.add_line({})};
        each_packet(bytes, [&](std::size_t line, const std::vector<char>& packet) {
            network.relay.receive(lines[line]->address, {packet.data(), packet.size()},
                                  network.now += 5ms);
            network.relay.update(network.now);
        });
        most_members = max(most_members, network.relay.members());
        for (int left = 20; left > 0; --left) network.relay.update(network.now += 500ms);
        ASSERT_EQ(network.relay.members() + network.relay.rooms(), 0);
    });
    EXPECT_EQ(thrown, 0);
    EXPECT_EQ(most_members, 3);
}

TEST(PacketFuzz, WhatARelaySendsIsFollowedOrRefused) {
    int snapshots = 0;
    const int refused = fuzz(conversation(false), [&](const Bytes& bytes) {
        Network network;
        Network::Line& line = network.add_line({});
        Bot bot(network.wire_for(line), 1);
        each_packet(bytes, [&](std::size_t, const std::vector<char>& packet) {
            line.inbox.emplace_back(packet.begin(), packet.end());
            bot.frame(network.now += 5ms);
            if (bot.peer.inputs.own()) bot.peer.cadence.update(bot.peer.inputs, 60);
        });
        snapshots += bot.peer.snapshot ? 1 : 0;
    });
    EXPECT_GT(refused, 0);
    EXPECT_GT(snapshots, 0);
}

} // namespace
} // namespace retick::detail
