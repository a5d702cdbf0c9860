// The built-in shapes. Each is centred on the origin, and made on first use.
#pragma once

#include "assets/geometry.hpp"

namespace retick::detail {

const Geometry& unit_box();      ///< With sides of 1.
const Geometry& unit_plane();    ///< With sides of 1, facing up.
const Geometry& unit_sphere();   ///< Of radius 1.
const Geometry& unit_cylinder(); ///< Upright, of radius 1 and height 1.
const Geometry& unit_knot();     ///< A trefoil of 2,000 triangles that reaches 1 from its axis, z.

} // namespace retick::detail
