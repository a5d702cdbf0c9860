// A session as the flags ask for it, with the files that it writes.
#pragma once

#include "host/flags.hpp"
#include "host/match.hpp"
#include "host/session.hpp"
#include "host/stats.hpp"
#include "host/system.hpp"

namespace retick::detail {

class Run {
public:
    Run(const GameDefinition& game, const Pack& pack, const Flags& flags, System& system);

    const Flags& flags() const { return flags_; }
    System& system() { return system_; }
    const GameDefinition& game() const { return game_; }
    const Pack& pack() const { return pack_; }

    /// A match replaces it with another in the same place, so a reference to it stays good.
    Session& session() { return *session_; }
    std::optional<Stats>& stats() { return stats_; }
    void keep_stats();

    bool over();

    /// Runs a tick or, in a match, all that it can. False if it must wait, and cannot sleep.
    bool tick();

    /// Null while the game is played on this machine alone.
    Match* match() const { return match_.get(); }

    /// Connects. The world stays as it is until the match has one. Throws on a bad address.
    void start_match(const OnlineFlags& asked);

    /// Keeps the match's replay, and starts a new game on this machine.
    void leave_match();

    // For the match to call.
    void begin_agreed(const Start& start, std::int64_t tick);
    void tick_agreed(const TickInput& input);

    /// The last tick, unblended, as `--screenshot` and `--gif` show it, unless a size is given.
    const DrawList& picture(std::optional<Int2> size = {});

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
    void run_tick(const TickInput* agreed);
    void replace_session(Plan plan);
    void close_match();
    void keep_recording();
    void print_log();

    const GameDefinition& game_;
    const Pack& pack_;
    const Flags& flags_;
    System& system_;
    std::optional<Session> session_;
    std::optional<Stats> stats_;
    std::unique_ptr<Output> trace_;
    DrawList picture_;
    std::string trouble_;
    bool recorded_ = false;
    bool match_of_flags_ = false;
    std::unique_ptr<Match> match_;
};

} // namespace retick::detail
