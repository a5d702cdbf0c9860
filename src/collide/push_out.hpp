// Freeing a body that was spawned, teleported or pressed into a solid.
#pragma once

#include "collide/broad_phase.hpp"

#include <optional>

namespace retick::detail {

/// A solid near a moving body.
struct Obstacle {
    Box box;
    ProxyId id;
    BodyKey key;
};

/// How far a body of this size may be pushed. Any farther would look like being thrown.
constexpr float push_limit(Vec2 size) { return 2 * max(size.x, size.y); }

/// The nearest centre within `push_limit` at which the box is free, if it can get there without
/// entering another solid. `solids` are all those within that limit; it reorders them.
std::optional<Vec2> nearest_free_place(Vec2 center, Vec2 half, std::span<Obstacle> solids);

} // namespace retick::detail
