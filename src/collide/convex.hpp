// Circles and convex polygons. Their contacts cannot be exact as those of two boxes are, so all
// that is asked of them is a distance and a direction.
#pragma once

#include "collide/box.hpp"

#include <array>
#include <optional>
#include <span>

namespace retick::detail {

/// A polygon, or one corner with a radius.
struct Convex {
    static constexpr std::size_t max_corners = 8;

    std::array<Vec2, max_corners> corners;
    std::array<Vec2, max_corners> normals; ///< Of the edge that starts at each corner.
    std::size_t count = 0;
    float radius = 0;

    static Convex box(const Box& box);
    /// The largest in the middle of `box`.
    static Convex circle(const Box& box);
    /// The corners go round it either way.
    static Convex polygon(std::span<const Vec2> corners);

    Box bounds() const;
};

struct Gap {
    float distance; ///< Negative if they overlap. Never more than the true distance.
    Vec2 normal;    ///< The way for the first to move to widen it.
};

/// Between `a`, moved by `shift`, and `b`.
Gap gap(const Convex& a, Vec2 shift, const Convex& b);

struct Impact {
    float time; ///< As a fraction of the motion.
    Vec2 normal;
    bool corner = false; ///< Two boxes meet corner to corner.
};

/// When `a`, moving from `shift`, comes to touch `b`, if it would then go more than `slop` into it.
/// Letting shallower cuts pass is what makes a row of shapes one smooth surface.
std::optional<Impact> first_touch(const Convex& a, Vec2 shift, Vec2 motion, const Convex& b,
                                  float slop);

} // namespace retick::detail
