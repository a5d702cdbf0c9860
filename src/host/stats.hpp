#pragma once

#include "host/system.hpp"
#include "world/simulation.hpp"

namespace retick::detail {

/// What `--stats` shows.
class Stats {
public:
    /// Starts timing the simulation's kinds.
    Stats(Simulation& simulation, System& system);
    Stats(const Stats&) = delete;
    Stats& operator=(const Stats&) = delete;

    void count_tick();
    void count_frame() { ++total_.frames; }

    /// Over the whole run.
    std::string summary() const { return describe({.time = start_}); }

    /// Over the last whole second.
    const std::string& recent() const { return recent_; }

private:
    struct Counts {
        System::Time time;
        std::int64_t ticks = 0;
        std::int64_t frames = 0;
        std::array<System::Time, Place::max_kinds> kinds{};
    };

    std::string describe(const Counts& since) const;

    const Simulation& simulation_;
    System& system_;
    System::Time start_ = system_.now();
    Counts total_{start_};
    Counts second_{start_};
    std::string recent_;
};

} // namespace retick::detail
