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
    Obstacles nearby{}; ///< Memory for whoever is moving.
};

} // namespace retick::detail
