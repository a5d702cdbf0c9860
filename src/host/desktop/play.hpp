#pragma once

#include "assets/pack.hpp"
#include "host/flags.hpp"

namespace retick::detail {

/// Runs a game as its flags say, in a window or without one, until it is over or the player ends
/// it.
void play(const GameDefinition& game, const Pack& pack, const Flags& flags);

} // namespace retick::detail
