// Cuts off the part of a triangle that is nearer than the eye can see, or too far off the screen
// for its corners to fit the rasteriser's numbers.
#pragma once

#include "draw/space_list.hpp"

#include <limits>

namespace retick::detail {

// In pixels from the first. Each leaves room for the rounding errors of the one before.
inline constexpr float unclipped_reach = 24000; ///< A corner beyond this needs clipping,
inline constexpr float clipped_reach = 30000;   ///< which cuts here,
inline constexpr float grid_reach = 32000;      ///< and none is ever beyond this.

/// The x of a corner that needs clipping.
inline constexpr std::int32_t unclipped = std::numeric_limits<std::int32_t>::min();

struct Outline3 {
    std::array<Vertex, 8> corners; ///< Each of the five planes can add one.
    std::uint32_t count = 3;
};

/// Triangles that share an edge cut it at the same point.
Outline3 clip(const std::array<Vertex, 3>& triangle, const Affine& place, const Projection& lens);

} // namespace retick::detail
