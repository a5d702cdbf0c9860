// A simulation with its source of input and its history: what every host runs.
#pragma once

#include "draw/stage.hpp"
#include "history/checker.hpp"
#include "history/replay.hpp"
#include "host/script.hpp"

namespace retick::detail {

struct Plan {
    Launch launch{};
    Script script{};
    std::optional<ReplayReader> replay{}; ///< Takes the place of the launch and of all input.
    bool record = false;
    bool check = false;
};

class Session {
public:
    Session(const GameDefinition& game, const Pack& pack, Plan plan);

    void tick();

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    Stage& stage() { return stage_; }
    Devices& devices() { return devices_; }
    Script& script() { return plan_.script; }
    const std::optional<ReplayReader>& replay() const { return plan_.replay; }

    /// How many ticks this session has run.
    std::int64_t ticks() const { return ticks_; }

    /// Whether the game has quit or the replay has ended.
    bool over() const {
        return simulation_.effects().quit || (plan_.replay && plan_.replay->finished());
    }

    /// The replay of the run so far, if the plan said to record.
    Bytes recording() const { return recording_.encode(simulation_); }

private:
    Plan plan_;
    Simulation simulation_;
    Stage stage_;
    Devices devices_;
    ReplayWriter recording_;
    Checker checker_;
    DrawList checked_frame_;
    std::int64_t ticks_ = 0;
};

} // namespace retick::detail
