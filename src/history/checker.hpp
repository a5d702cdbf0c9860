#pragma once

#include "world/simulation.hpp"

namespace retick::detail {

/// Runs each tick twice from one snapshot, which shows up any state that snapshots miss.
class Checker {
public:
    /// Throws if the two runs differ, naming the tick, the entity and the field.
    void tick(Simulation& simulation, const TickInput& input);

private:
    State before_;
    State first_;
};

} // namespace retick::detail
