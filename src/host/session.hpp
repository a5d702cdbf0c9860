// A simulation with its source of input and its history: what every host runs.
#pragma once

#include "draw/stage.hpp"
#include "history/checker.hpp"
#include "history/race.hpp"
#include "host/script.hpp"

namespace retick::detail {

/// Input costs next to nothing to keep. A hash each second costs a look at the whole state.
enum class Recording : std::uint8_t { none, input, with_hashes };

struct Plan {
    Start start{};
    Script script{};
    std::optional<ReplayReader> replay{}; ///< Takes the place of the start and of all input.
    Storage* storage = nullptr; ///< With none, the player's files are neither read nor written.
    Recording record = Recording::none;
    bool check = false;
    /// For a match, whose input comes from outside: the tick that it has reached.
    std::optional<std::int64_t> match_tick{};
};

class Session {
public:
    Session(const GameDefinition& game, const Pack& pack, Plan plan);

    void tick();

    /// Runs a match's tick, on the input that its players have agreed.
    void tick_agreed(const TickInput& input);

    Timeline& timeline() { return timeline_; }
    Simulation& simulation() { return timeline_.simulation(); }
    const Simulation& simulation() const { return timeline_.simulation(); }

    /// The world that is drawn and heard. In a match it runs ahead of the other.
    Simulation& shown() { return shown_ ? *shown_ : simulation(); }

    /// Says whose view is drawn and heard.
    void view_as(int player);

    Stage& stage() { return stage_; }
    Devices& devices() { return devices_; }
    Script& script() { return plan_.script; }
    const std::optional<ReplayReader>& replay() const { return plan_.replay; }

    /// How many ticks this session has run, or how far it is into its replay.
    std::int64_t ticks() const { return plan_.replay ? plan_.replay->tick() : ticks_; }

    /// Whether the game has quit or the replay has ended.
    bool over() const;

    /// Decides `over` from now on, for a viewer who has taken the controls of a replay.
    void set_over(bool over) { over_ = over; }

    /// The run so far, if the plan said to record.
    const std::optional<ReplayWriter>& recording() const { return recording_; }

    /// The world as a save. Throws, with `name`, if it cannot be one.
    Bytes save(std::string_view name) const;

    /// Of a replay. The first call must come before the first tick.
    Seeker& seeker();

    /// Goes to a tick of the replay, and returns how many it had to run.
    std::int64_t seek(std::int64_t tick);

    /// Call when the state has been replaced from outside.
    void after_jump();

    /// What there has been to say of stored files since the last call.
    std::vector<Notice> take_notices();

private:
    void run(const Step& step);
    void check_and_note();

    Plan plan_;
    std::optional<ReplayWriter> recording_; // Before the timeline, whose start it must witness.
    Timeline timeline_;
    Race race_;
    std::unique_ptr<Simulation> shown_;
    Stage stage_;
    Devices devices_;
    Checker checker_;
    DrawList checked_frame_;
    std::optional<Seeker> seeker_;
    std::int64_t ticks_ = 0;
    std::optional<bool> over_;
};

} // namespace retick::detail
