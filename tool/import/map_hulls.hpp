#pragma once

#include "assets/map.hpp"

namespace retick::detail {

/// Cuts a polygon of either winding into convex parts. One with no area gives none. Throws if it
/// cannot be cut because it crosses itself.
std::vector<Map::Hull> convex_parts(std::vector<Vec2> outline);

} // namespace retick::detail
