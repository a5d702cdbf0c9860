// Freeing a body that was spawned, teleported or pressed into a solid.
#pragma once

#include "collide/obstacles.hpp"

namespace retick::detail {

/// How far a body of this size may be pushed. Any farther would look like being thrown.
constexpr float push_limit(Vec2 size) { return 2 * max(size.x, size.y); }

/// The nearest centre within `push_limit` at which the body is free, if it can get there without
/// entering another solid. `solids` are all those within that limit.
std::optional<Vec2> nearest_free_place(const Probe& probe, Vec2 center,
                                       std::span<const Obstacle> solids);

} // namespace retick::detail
