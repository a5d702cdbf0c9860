#pragma once

#include "host/run.hpp"

namespace retick::detail {

/// Returns when the run is over or the player closes the window.
void play_in_window(Run& run);

} // namespace retick::detail
