// Rewinding, seeking in a replay, and the player that does it.
#include "portable/melee.hpp"
#include "saves.hpp"

#include "history/hash.hpp"
#include "host/replay_player.hpp"

#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

namespace retick::detail {
namespace {

struct Controls {
    Button pause{Key::p};
    Button reset{Key::x};
    Button save{Key::s};
    Button load{Key::l};
    Button rewind{Key::r};
};

struct Clockwork {
    int turns = 0;
    TileGrid tiles{{64, 64}};

    void update(World& w) {
        const auto& in = w.input<Controls>();
        if (in.pause.pressed) w.pause(!w.paused());
        if (in.reset.pressed) w.reset();
        if (in.save.pressed) w.save("slot");
        if (in.load.pressed) w.load("slot");
        if (w.paused()) return;
        tiles.set({++turns % 64, w.random_int(0, 63)}, {1});
        w.play(Tone{});
    }
};

GameDefinition clockwork(float seconds = 60, int megabytes = 16) {
    return make_game<Clockwork>(
        {.controls = Controls{}, .rewind = {&Controls::rewind, seconds, megabytes}});
}

int turns_after(const GameDefinition& game, std::string_view script, int ticks) {
    Playtest run(game);
    run.script(script);
    run.step(ticks);
    return run.the<Clockwork>().turns;
}

RC_GTEST_PROP(Rewind, PassesBackThroughEveryEarlierState, (std::uint32_t seed)) {
    Playtest game(melee::game(), {.seed = seed});
    std::vector<std::uint64_t> hashes{game.hash()};
    for (const int ticks : {static_cast<int>(seed % 50), -20, 15, -60}) {
        ticks < 0 ? game.hold(Key::r) : game.release(Key::r);
        for (int left = abs(ticks); left > 0; --left) {
            game.step();
            if (ticks > 0) hashes.push_back(game.hash());
            if (ticks < 0 && hashes.size() > 1) hashes.pop_back();
            RC_ASSERT(game.hash() == hashes.back());
        }
    }
}

TEST(Rewind, IsSilentAndSaysSo) {
    Playtest game(clockwork());
    game.script("10 +r\n12 -r");
    game.step(11);
    game.step();
    EXPECT_TRUE(game.world().rewinding());
    EXPECT_TRUE(game.sounds().empty());
    game.step();
    EXPECT_FALSE(game.world().rewinding());
    EXPECT_EQ(game.the<Clockwork>().turns, 9);
}

TEST(Rewind, StopsAtItsTimeLimitAResetAndALoad) {
    EXPECT_EQ(turns_after(clockwork(1), "100 +r", 300), 40);
    EXPECT_EQ(turns_after(clockwork(), "50 x\n100 +r", 300), 0);
    EXPECT_EQ(turns_after(clockwork(), "19 s\n50 l\n100 +r", 300), 20);
}

TEST(Rewind, SkipsAPause) {
    // Ticks 0 to 19 and 70 to 79 turn. Going back 15 undoes 9 of the last, the tick that paused and
    // 5 of the first.
    EXPECT_EQ(turns_after(clockwork(), "20 p\n70 p\n80 +r", 95), 15);
}

TEST(Rewind, KeepsWithinItsMemoryAndCountsChangedTiles) {
    const GameDefinition game = clockwork(60, 1);
    const Pack pack;
    Session session(game, pack, {});
    while (session.ticks() < 1000) {
        session.tick();
        ASSERT_LE(session.timeline().past().bytes(), 1000000);
    }
    // Nearly every tick changes one chunk of 4 KB.
    EXPECT_GT(session.timeline().past().size(), 150);
    EXPECT_LT(session.timeline().past().size(), 300);
}

TEST(Rewind, MistakesInTheSettingsAreNamed) {
    EXPECT_TRUE(refuses([] { make_game<Empty>({.rewind = &Controls::rewind}); },
                        "not one of the game's controls"));
    EXPECT_TRUE(refuses([] { clockwork(60, 0); }, "from 1 to 512 megabytes"));
}

struct Recorded {
    Bytes bytes;
    std::vector<std::uint64_t> hashes; ///< After 0 ticks, 1 and so on.
};

/// Random play that rewinds, pauses, resets, saves and loads.
Recorded record(const GameDefinition& game, int ticks, std::uint32_t seed = 1) {
    std::mt19937 random(seed);
    Plan plan{.record = Recording::with_hashes};
    for (int tick = 0; tick < ticks; tick += 1 + static_cast<int>(random() % 40)) {
        constexpr std::array events{"+r", "+r", "-r", "-r", "-r", "-r", "-r", "-r",
                                    "-r", "p",  "p",  "s",  "l",  "+r", "x"};
        plan.script.add(join(tick, " ", events[random() % events.size()]), "script");
    }
    const Pack pack;
    Session session(game, pack, std::move(plan));
    Recorded recorded{{}, {hash_state(session.simulation().state())}};
    while (session.ticks() < ticks) {
        session.tick();
        recorded.hashes.push_back(hash_state(session.simulation().state()));
    }
    recorded.bytes = session.recording()->encode();
    return recorded;
}

TEST(Rewind, ARecordingReplaysExactlyWhateverTheLimitsAreNow) {
    const Pack pack;
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const Recorded recorded = record(clockwork(0.5f), 1000, seed);
        const GameDefinition game = clockwork(seed % 2 == 0 ? 0.1f : 60);
        Session session(game, pack, {.replay = ReplayReader(recorded.bytes, game)});
        while (!session.over()) {
            session.tick();
            ASSERT_EQ(hash_state(session.simulation().state()), recorded.hashes[session.ticks()]);
        }
    }
}

class Watching : public testing::Test {
protected:
    bool in_step() const {
        return hash_state(session.simulation().state()) == recorded.hashes[session.ticks()];
    }

    /// Does what a window does for some ticks of its clock.
    void wait(ReplayPlayer& player, int updates) {
        for (; updates > 0 && !session.over(); --updates)
            for (int due = player.update(); due > 0 && !session.replay()->finished(); --due)
                session.tick();
    }

    void tap(ReplayPlayer& player, Source source) {
        session.devices().set(source, 1);
        session.devices().set(source, 0);
        wait(player, 1);
    }

    GameDefinition game = clockwork();
    Pack pack;
    Recorded recorded = record(game, 5000);
    Session session{game, pack, {.replay = ReplayReader(recorded.bytes, game)}};
};

TEST_F(Watching, OnceItIsOpenAnySeekIsExactAndRunsUnder300Ticks) {
    while (session.seeker().look_ahead()) {
    }
    EXPECT_EQ(session.ticks(), 0);
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        const auto tick = static_cast<std::int64_t>(random() % 5001);
        ASSERT_LT(session.seek(tick), 300);
        ASSERT_EQ(session.ticks(), tick);
        for (int more = 0; more < 20 && in_step() && !session.over(); ++more) session.tick();
        ASSERT_TRUE(in_step()) << tick;
    }
    EXPECT_EQ(session.replay()->divergence(), "");
}

TEST_F(Watching, SeeksStayExactWhenMemoryIsShort) {
    ReplayReader reader(recorded.bytes, game);
    Timeline timeline(game, pack, reader.start());
    Seeker seeker(timeline, reader, 10, 200000);
    std::int64_t longest = 0;
    seeker.seek(5000);
    for (std::int64_t tick = 4999; tick >= 0; tick -= 333) {
        longest = max(longest, seeker.seek(tick));
        ASSERT_EQ(hash_state(timeline.simulation().state()), recorded.hashes[tick]);
    }
    EXPECT_GT(longest, 10);
}

TEST_F(Watching, KeysPauseStepSkipAndChangeSpeed) {
    ReplayPlayer player(session);
    session.devices().rebind(player.bindings());
    const auto after = [&](Source source, int updates) {
        tap(player, source);
        wait(player, updates - 1);
        EXPECT_TRUE(in_step());
        return session.ticks();
    };
    EXPECT_EQ(after(Key::up, 10), 20);
    EXPECT_EQ(after(Key::space, 10), 20);
    EXPECT_EQ(after(Key::period, 10), 21);
    EXPECT_EQ(after(Key::right, 10), 321);
    EXPECT_EQ(after(Key::comma, 10), 320);
    EXPECT_EQ(after(Key::left, 10), 20);
    for (int halving = 0; halving < 3; ++halving) tap(player, Key::down);
    EXPECT_EQ(after(Key::space, 40), 30);
    EXPECT_EQ(after(Key::end, 10), 5000);
    EXPECT_FALSE(session.over());
    EXPECT_EQ(after(Key::home, 10), 0);
    tap(player, Key::escape);
    EXPECT_TRUE(session.over());
}

TEST_F(Watching, AClickOnTheBarSeeks) {
    ReplayPlayer player(session);
    session.devices().rebind(player.bindings());
    DrawList list;
    session.stage().record(list, {640, 480}, 1, [&](Canvas& canvas) { player.draw(canvas, 10); });
    session.devices().point({320, 470}, true);
    tap(player, Mouse::left);
    EXPECT_EQ(session.ticks(), 2500);
    EXPECT_TRUE(in_step());
}

TEST_F(Watching, LeftAloneItStopsAtItsEnd) {
    ReplayPlayer player(session);
    wait(player, 6000);
    EXPECT_TRUE(session.over());
    EXPECT_EQ(session.ticks(), 5000);
}

TEST(Rewind, ADamagedReplayThatRewindsAndLoadsIsRefusedOrHarmless) {
    const GameDefinition game = clockwork();
    const Pack pack;
    const int refused = fuzz_sealed(
        replay_file, record(game, 400).bytes,
        [&](const Bytes& bytes) {
            Session session(game, pack, {.replay = ReplayReader(bytes, game)});
            session.seek(320);
            session.seek(299);
        },
        300);
    EXPECT_GT(refused, 0);
}

} // namespace
} // namespace retick::detail
