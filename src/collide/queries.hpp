// Asking what is at a place.
#pragma once

#include "collide/scene.hpp"

namespace retick::detail {

Hit cast_ray(Scene& scene, Vec2 from, Vec2 to, const Filter& filter);

// These fill `found` in order of slot.
void find_overlapping(Scene& scene, Rect area, const Filter& filter, std::vector<Ref>& found);
void find_at(Scene& scene, Vec2 point, const Filter& filter, std::vector<Ref>& found);

} // namespace retick::detail
