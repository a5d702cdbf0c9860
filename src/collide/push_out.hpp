// Freeing a body that was spawned, teleported or pressed into a solid.
#pragma once

#include "collide/obstacles.hpp"

namespace retick::detail {

/// How far a body of this size may be pushed. Any farther would look like being thrown.
template <class Vec> constexpr float push_limit(Vec size) { return 2 * greatest(size); }

/// The nearest centre within `push_limit` at which the body is free, if it can get there without
/// entering another solid. `solids` are all those within that limit.
template <class Vec>
std::optional<Vec> nearest_free_place(const Probe<Vec>& probe, Vec center,
                                      std::span<const ObstacleIn<Vec>> solids);

} // namespace retick::detail
