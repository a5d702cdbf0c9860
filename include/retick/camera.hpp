#pragma once

#include <retick/geometry.hpp>

namespace retick {

/// A view of the world, for `Canvas::camera`. Keep one in the state if a tick needs it, as it does
/// to find what the pointer is over.
struct Camera {
    Vec2 center{};      ///< The point of the world in the middle of the screen.
    float zoom = 1;     ///< At 2 everything is twice as large.
    float rotation = 0; ///< The camera turns clockwise, so the world seems to turn the other way.

    /// The point of the world under `point`, on a screen of size `screen`.
    Vec2 to_world(Vec2 point, Vec2 screen) const {
        return center + rotate(point - screen / 2, rotation) / zoom;
    }

    /// Where `point` of the world appears, on a screen of size `screen`.
    Vec2 to_screen(Vec2 point, Vec2 screen) const {
        return screen / 2 + rotate(point - center, -rotation) * zoom;
    }
};

} // namespace retick
