#pragma once

#include <algorithm>
#include <chrono>

namespace retick::detail {

/// Says how many ticks each frame runs, so that they come at a fixed rate whatever the frames do.
class Pacer {
public:
    /// After a longer stall the game loses the time, since catching up would stall it again.
    static constexpr int max_ticks_per_frame = 8;

    using Time = std::chrono::nanoseconds;

    Pacer(int tick_rate, Time start) : tick_rate_(tick_rate), last_(start) {}

    /// The number of ticks to run now: those that have come due, but no more than would keep the
    /// player waiting for a frame, given what one tick takes.
    int advance(Time now, Time tick_cost = {}) {
        constexpr Time patience = std::chrono::milliseconds(40);
        const Time longest = std::chrono::seconds(max_ticks_per_frame);
        owed_ += std::clamp(now - last_, Time{0}, longest).count() * tick_rate_;
        last_ = now;
        const std::int64_t due = owed_ / one_tick;
        owed_ %= one_tick;
        const auto most = std::clamp<std::int64_t>(patience / std::max(tick_cost, Time{1}), 1,
                                                   max_ticks_per_frame);
        behind_ = due > most;
        return static_cast<int>(std::min(due, most));
    }

    /// How far the present lies between the last tick and the next, from 0 to 1.
    float blend() const { return behind_ ? 1 : static_cast<float>(owed_) / one_tick; }

    /// When the next tick comes due.
    Time next_tick() const {
        return last_ + Time((one_tick - owed_ + tick_rate_ - 1) / tick_rate_);
    }

private:
    // Time is counted in billionths of a tick, which is exact at every rate.
    static constexpr std::int64_t one_tick = 1'000'000'000;

    std::int64_t tick_rate_;
    Time last_;
    std::int64_t owed_ = 0;
    bool behind_ = false;
};

} // namespace retick::detail
