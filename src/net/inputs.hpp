// Every player's input for the ticks that are not yet confirmed: what is known, and what is likely.
#pragma once

#include "net/protocol.hpp"
#include "world/input.hpp"

#include <vector>

namespace retick::detail {

class Inputs {
public:
    struct Seat {
        bool taken = false;
        std::int64_t next = 0;  ///< The first tick whose input is not known.
        std::int64_t heard = 0; ///< The same, going only by what the relay has said.
        PlayerInput last{};
    };

    /// Says which tick the world is at, and the input of the one before. Until then, messages wait.
    void begin(std::int64_t tick, const TickInput& last);

    /// Takes an `input`, `enter`, `leave` or `seat` message. Throws if it makes no sense.
    void take(const Message& message);

    /// Adds this machine's next input, and returns it as the body of a message.
    Bytes add_own(const PlayerInput& input);

    /// This machine's seat, once the relay has said from which tick.
    std::optional<std::size_t> own() const {
        return own_ && seats_[*own_].taken ? own_ : std::nullopt;
    }

    const std::array<Seat, max_players>& seats() const { return seats_; }

    /// The first tick that is not confirmed.
    std::int64_t first() const { return first_; }

    /// The first tick that cannot be yet, and the seat whose input it lacks.
    std::int64_t known() const;
    std::optional<std::size_t> slowest() const;

    /// Where a player's input is not known, they are taken to go on as they were.
    TickInput at(std::int64_t tick) const;

    /// Confirms the first tick, and returns its input.
    const TickInput& confirm();

    /// That of the last confirmed tick.
    const TickInput& confirmed() const { return confirmed_; }

private:
    void add(std::size_t seat, BytesView coded);
    std::int64_t known_of(std::size_t seat) const;

    bool begun_ = false;
    Bytes waiting_;
    std::array<Seat, max_players> seats_{};
    std::optional<std::size_t> own_;
    std::int64_t first_ = 0;
    TickInput confirmed_{};
    std::vector<TickInput> ticks_; // From `first_` on, after `spent_` that are confirmed.
    std::size_t spent_ = 0;
};

} // namespace retick::detail
