// What must hold of a state from outside, for the engine to be able to run it.
#pragma once

#include "assets/pack.hpp"
#include "world/state.hpp"

namespace retick::detail {

/// Throws, naming the field, if a state has a NaN, a handle to an entity that never was, an unknown
/// asset, or one of the engine's own structs with values that it cannot use.
void check_state(const State& state, const Pack& pack, int tick_rate);

/// The same for a value that belongs to no world, whose handles are therefore not looked at.
void check_value(const Type& type, const std::byte* value, const Pack& pack);

/// Forgets the overlaps of bodies that a changed game no longer has.
void drop_lost_overlaps(State& state);

} // namespace retick::detail
