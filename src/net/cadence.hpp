// Keeping time with the other players: how long input is held back, and how fast the clock runs.
#pragma once

#include "net/inputs.hpp"

namespace retick::detail {

/// A machine shows at most this many ticks past the last confirmed one, and then waits.
inline constexpr int max_predicted_ticks = 8;

/// What each player tells the rest of their connection.
struct Report {
    int ping = 0;  ///< To the relay and back, in milliseconds.
    int delay = 0; ///< The ticks from a press to its effect.
};

class Cadence {
public:
    /// With the predicted ticks, it covers half a second between two players at 60 ticks a second.
    static constexpr int max_delay = 24;

    void note_round_trip(Duration time);
    void note_report(std::size_t seat, Report report) { reports_[seat] = report; }

    /// Call for each tick that comes due.
    void update(const Inputs& inputs, int tick_rate);

    Report own() const { return {to_int(ping_.value_or(0) + 0.5f), delay_}; }
    const Report& of(std::size_t seat) const { return reports_[seat]; }

    /// How much of the time that passes to leave out, so that those behind catch up. Otherwise the
    /// machine that is ahead would do all the predicting.
    float slack() const { return slack_; }

private:
    void adapt_delay(const Inputs& inputs, float ticks_per_millisecond);
    void align_clock(const Inputs& inputs, float ticks_per_millisecond);

    std::optional<float> ping_;
    std::array<Report, max_players> reports_{};
    std::array<float, max_players> leads_{}; // Over each of the others, in ticks.
    int delay_ = 1;
    int calm_ticks_ = 0; // For which the delay has been more than enough.
    float slack_ = 0;
};

} // namespace retick::detail
