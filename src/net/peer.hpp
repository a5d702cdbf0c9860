// A player's connection to a room, and what has been heard over it. It runs no game.
#pragma once

#include "net/cadence.hpp"
#include "net/link.hpp"
#include "net/wire.hpp"

namespace retick::detail {

class Peer {
public:
    /// The wire must outlive it. `nonce` is a random number, by which the relay's answer is known.
    Peer(Wire& wire, std::uint64_t code, std::uint64_t nonce)
        : code(code), wire_(wire), nonce_(nonce) {}

    /// Takes in all that has arrived. Throws if the relay says what no relay should.
    void receive(Duration now);

    /// Sends whatever is due.
    void flush();

    void send(Message::Sort sort, BytesView body = {}) { link_.match.send({sort, body}); }
    void send_input(const PlayerInput& input) { send(Message::Sort::input, inputs.add_own(input)); }

    /// Answers `snapshot_wanted`. One that is over the limit goes as an empty one.
    void send_snapshot(BytesView bytes);

    /// Says so and, where a program can wait, makes sure that the last inputs have arrived.
    void leave(const std::function<Duration()>& clock);

    bool connected() const { return token_.has_value(); }

    /// How long it is since the relay was heard from.
    Duration silence() const { return now_ - heard_; }

    Inputs inputs;
    Cadence cadence;

    // What the relay has said.
    std::uint64_t code;
    std::optional<Refusal> refusal;
    std::optional<Bytes> terms;
    bool under_way = false;  ///< The match began before this player came.
    std::size_t present = 0; ///< In the lobby, of the `wanted` that it awaits.
    std::size_t wanted = 0;
    std::optional<std::int64_t> snapshot_wanted; ///< Of this tick or a later one.
    std::optional<Bytes> snapshot;
    std::optional<Ending> ending;
    std::int64_t desync_tick = 0;

private:
    void take(const Packet& packet);
    void take(const Message& message);

    Wire& wire_;
    std::uint64_t nonce_;
    std::optional<std::uint64_t> token_;
    Link link_;
    Uptime uptime_;
    Duration now_{};
    Duration heard_{};
    Duration next_call_{};           // For a hello and, later, for a report.
    std::optional<Duration> pinged_; // Until the answer comes.
    Bytes pieces_;
    Bytes packet_;
};

} // namespace retick::detail
