// A player's input as its difference from what the tick before suggests.
#pragma once

#include "assets/bytes.hpp"
#include "world/input.hpp"

namespace retick::detail {

/// The likeliest input to follow `last`: the same things held, and nothing new.
PlayerInput continued(const PlayerInput& last);

void write_input(ByteWriter& out, const PlayerInput& input, const PlayerInput& expected);

/// Throws on anything that `write_input` could not have written for a real player.
PlayerInput read_input(ByteReader& in, const PlayerInput& expected);

} // namespace retick::detail
