// Going to any tick of a replay, from moments that are kept along the way.
#pragma once

#include "history/replay.hpp"
#include "history/timeline.hpp"

namespace retick::detail {

/// A replay goes back as far as its recording did, and its states may be larger on this platform.
inline constexpr std::size_t replay_budget = std::size_t{2} * RewindButton::max_megabytes << 20;

class Seeker {
public:
    /// Past this many bytes every other moment is let go, and the interval doubles.
    static constexpr std::size_t default_budget = std::size_t{512} << 20;

    /// The timeline and the reader must be at the replay's start, and outlive it.
    Seeker(Timeline& timeline, ReplayReader& reader, std::int64_t interval,
           std::size_t budget = default_budget);

    /// Call after each tick that it did not run itself.
    void note_tick() { mark(timeline_, reader_); }

    /// Goes to a tick, or to the nearest that there is. Returns how many it had to run.
    std::int64_t seek(std::int64_t tick);

    /// Runs one more tick ahead, in a world of its own. False once any seek takes no more than the
    /// interval. It never runs the last tick, on which the replay of a crash crashes.
    bool look_ahead();

    /// Up to here, no seek takes more than the interval.
    std::int64_t ready() const;

private:
    struct Mark {
        Timeline::Moment moment;
        ReplayReader reader;
        std::size_t bytes;
    };

    void mark(const Timeline& timeline, const ReplayReader& reader);
    void step(Timeline& timeline, ReplayReader& reader);
    std::int64_t next_mark() const { return std::ssize(marks_) * interval_; }

    Timeline& timeline_;
    ReplayReader& reader_;
    std::int64_t interval_;
    std::size_t budget_;
    std::vector<Mark> marks_; // One for each multiple of the interval, as far as they are known.
    std::size_t bytes_ = 0;
    std::optional<Timeline> scout_;
    ReplayReader scout_reader_;
    bool scout_failed_ = false;
};

} // namespace retick::detail
