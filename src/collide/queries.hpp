// Asking what is at a place.
#pragma once

#include "collide/bodies.hpp"

namespace retick::detail {

Hit cast_ray(const Bodies& bodies, Vec2 from, Vec2 to, const Filter& filter);

// These fill `found` in order of slot.
void find_overlapping(const Bodies& bodies, Rect area, const Filter& filter,
                      std::vector<Ref>& found);
void find_at(const Bodies& bodies, Vec2 point, const Filter& filter, std::vector<Ref>& found);

} // namespace retick::detail
