// A session as the flags ask for it, with the files that it writes.
#pragma once

#include "host/flags.hpp"
#include "host/session.hpp"
#include "host/stats.hpp"
#include "host/system.hpp"

namespace retick::detail {

class Run {
public:
    Run(const GameDefinition& game, const Pack& pack, const Flags& flags, System& system);

    const Flags& flags() const { return flags_; }
    System& system() { return system_; }
    Session& session() { return session_; }
    std::optional<Stats>& stats() { return stats_; }
    void keep_stats();

    bool over();
    void tick();

    /// The last tick, unblended, as `--screenshot` and `--gif` show it.
    const DrawList& picture();

    /// Completes the files and prints the results. Throws if a replay went astray.
    void finish();

    /// For a run that failed, since its trace shows how it got there.
    void keep_trace();

    /// The latest thing that went wrong with a stored file, for the player to see. Empty once
    /// taken.
    std::string take_trouble() { return std::exchange(trouble_, {}); }

    /// For what a host does of its own after each tick.
    std::function<void()> after_tick;

private:
    void print_log();

    const Flags& flags_;
    System& system_;
    Session session_;
    std::optional<Stats> stats_;
    std::unique_ptr<Output> trace_;
    DrawList picture_;
    std::string trouble_;
};

} // namespace retick::detail
