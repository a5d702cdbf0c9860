#pragma once

#include "host/desktop/events.hpp"
#include "host/desktop/window.hpp"
#include "host/loop.hpp"

namespace retick::detail {

/// Gives an event to the loop if it is the engine's, and otherwise to the game.
void hand_over(const SDL_Event& event, const Window& window, Events& events, Loop& loop);

/// Returns when the run is over or the player closes the window.
void play_in_window(Run& run);

} // namespace retick::detail
