#pragma once

#include "world/input.hpp"

#include <cstddef>

namespace retick::detail {

/// Which way time goes on a tick. How far back a run can go depends on memory, so the answer is
/// recorded, and a replay does not work it out again.
enum class Flow : std::uint8_t {
    forward,
    undoable, ///< Forward, keeping the state before.
    back,
    still, ///< The rewind button is held, and the past has run out.
};

/// All that a run is told for one tick.
struct Step {
    TickInput input{};
    Flow flow = Flow::forward;
    std::size_t reach = 0; ///< How many ticks it must be able to go back afterwards.

    bool rewinds() const { return flow == Flow::back || flow == Flow::still; }
};

} // namespace retick::detail
