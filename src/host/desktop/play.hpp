// The two game loops. Each returns when the run is over or the player ends it.
#pragma once

#include "host/desktop/run.hpp"

namespace retick::detail {

void play_headless(Run& run);
void play_in_window(Run& run);

} // namespace retick::detail
