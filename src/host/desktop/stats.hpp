#pragma once

#include "world/simulation.hpp"

#include <chrono>

namespace retick::detail {

/// What `--stats` shows.
class Stats {
public:
    /// Starts timing the simulation's kinds.
    explicit Stats(Simulation& simulation);
    Stats(const Stats&) = delete;
    Stats& operator=(const Stats&) = delete;

    void count_tick();
    void count_frame() { ++total_.frames; }

    /// Over the whole run.
    std::string summary() const { return describe({.time = start_}); }

    /// Over the last whole second.
    const std::string& recent() const { return recent_; }

private:
    using Clock = std::chrono::steady_clock;

    struct Counts {
        Clock::time_point time;
        std::int64_t ticks = 0;
        std::int64_t frames = 0;
        std::array<Clock::duration, Place::max_kinds> kinds{};
    };

    std::string describe(const Counts& since) const;

    const Simulation& simulation_;
    Clock::time_point start_ = Clock::now();
    Counts total_{start_};
    Counts second_{start_};
    std::string recent_;
};

} // namespace retick::detail
