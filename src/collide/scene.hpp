#pragma once

#include "collide/bodies.hpp"
#include "collide/terrain.hpp"
#include "collide/touches.hpp"

namespace retick::detail {

/// All that a moving body can meet, and where its meetings are noted.
struct Scene {
    Bodies& bodies;
    const Terrain& terrain;
    Touches& touches;
    std::tuple<ObstaclesIn<Vec2>, ObstaclesIn<Vec3>> memory{};

    /// Memory for whoever is moving.
    template <class Vec> ObstaclesIn<Vec>& nearby() { return std::get<ObstaclesIn<Vec>>(memory); }
};

} // namespace retick::detail
