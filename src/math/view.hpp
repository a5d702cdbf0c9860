// View space has x to the right, y down and z ahead of the eye, which is at its origin.
#pragma once

#include "math/affine.hpp"

#include <retick/scene.hpp>

namespace retick::detail {

/// How view space maps to pixels.
struct Projection {
    Vec2 center;     ///< The pixel straight ahead.
    float focal = 1; ///< Pixels for each unit, at a depth of 1.
    float nearest = 0;
    float farthest = 1;
    bool flat = false; ///< With no perspective.

    static Projection of(const Camera3& camera, Rect area) {
        const bool flat = camera.orthographic > 0;
        return {area.center(), area.height / (flat ? camera.orthographic : 2 * tan(camera.fov / 2)),
                camera.nearest, camera.farthest, flat};
    }

    /// What a length across the view is divided by at this depth.
    float shrink(float depth) const { return flat ? 1 : depth; }

    friend bool operator==(const Projection&, const Projection&) = default;
};

/// From the world to view space.
inline Affine view_from(Vec3 eye, Vec3 forward, Vec3 up) {
    const Vec3 ahead = forward == Vec3{} ? Vec3{0, 0, -1} : normalize(forward);
    Vec3 right = normalize(cross(ahead, up));
    if (right == Vec3{})
        right = normalize(cross(ahead, ahead.y != 0 ? Vec3{0, 0, -1} : Vec3{0, 1, 0}));
    const Vec3 down = cross(ahead, right);
    Affine view{{right.x, down.x, ahead.x}, {right.y, down.y, ahead.y}, {right.z, down.z, ahead.z}};
    view.origin = -view.turn(eye);
    return view;
}

inline Affine view_from(const Camera3& camera) {
    return view_from(camera.pos, camera.target - camera.pos, camera.up);
}

/// The way back, for what only turns and shifts.
inline Affine undone(const Affine& view) {
    Affine back{{view.x.x, view.y.x, view.z.x},
                {view.x.y, view.y.y, view.z.y},
                {view.x.z, view.y.z, view.z.z}};
    back.origin = -back.turn(view.origin);
    return back;
}

/// As `Look3::rotation` turns things.
inline Affine turned(Vec3 angles) {
    Affine turn;
    if (angles.z != 0) {
        const auto [c, s] = direction(angles.z);
        turn = {{c, s, 0}, {-s, c, 0}};
    }
    if (angles.x != 0) {
        const auto [c, s] = direction(angles.x);
        turn = Affine{{1, 0, 0}, {0, c, s}, {0, -s, c}} * turn;
    }
    if (angles.y != 0) {
        const auto [c, s] = direction(angles.y);
        turn = Affine{{c, 0, -s}, {0, 1, 0}, {s, 0, c}} * turn;
    }
    return turn;
}

} // namespace retick::detail
