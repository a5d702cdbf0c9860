// An upright box by its edges. Every test works on the same rounded edges, so that "touching" and
// "overlapping" mean the same thing everywhere, to the last bit.
#pragma once

#include "collide/axes.hpp"

namespace retick::detail {

template <class Vec> struct BoxIn {
    Vec low;
    Vec high;

    static constexpr BoxIn around(Vec center, Vec half) { return {center - half, center + half}; }
    static constexpr BoxIn of(const BodyIn<Vec>& body) {
        return around(body.pos, body.size * 0.5f);
    }

    constexpr Vec size() const { return high - low; }
    constexpr Vec center() const { return (low + high) * 0.5f; }
    constexpr BoxIn grown(float margin) const {
        return {low - all_axes<Vec>(margin), high + all_axes<Vec>(margin)};
    }

    /// Where its low (-1) or high (1) face lies on an axis.
    constexpr float face(AxisIndex axis, float side) const {
        return along(side < 0 ? low : high, axis);
    }

    friend constexpr bool operator==(const BoxIn&, const BoxIn&) = default;
};

using Box = BoxIn<Vec2>;
using Box3 = BoxIn<Vec3>;

/// What a box covers of the ground plane.
constexpr Box footprint(const Box3& box) { return {box.low.xz(), box.high.xz()}; }

/// Whether they share area or, in space, volume.
template <class Vec> constexpr bool overlap(const BoxIn<Vec>& a, const BoxIn<Vec>& b) {
    // One branch, since four would each be a coin toss.
    return greatest(upper(a.low - b.high, b.low - a.high)) < 0;
}

/// The smallest box that holds both.
template <class Vec = Vec2> constexpr BoxIn<Vec> hull(const BoxIn<Vec>& a, const BoxIn<Vec>& b) {
    return {lower(a.low, b.low), upper(a.high, b.high)};
}

/// What both hold. For boxes that only touch it is flat, and lies where they do.
template <class Vec> constexpr BoxIn<Vec> intersection(const BoxIn<Vec>& a, const BoxIn<Vec>& b) {
    return {upper(a.low, b.low), lower(a.high, b.high)};
}

} // namespace retick::detail
