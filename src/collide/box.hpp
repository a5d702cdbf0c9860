// A rectangle by its edges. Every test works on the same rounded edges, so that "touching" and
// "overlapping" mean the same thing everywhere, to the last bit.
#pragma once

#include <retick/body.hpp>

namespace retick::detail {

/// 0 for x and 1 for y.
using AxisIndex = int;

constexpr float& along(Vec2& v, AxisIndex axis) { return axis == 0 ? v.x : v.y; }
constexpr float along(const Vec2& v, AxisIndex axis) { return axis == 0 ? v.x : v.y; }

struct Box {
    Vec2 low;
    Vec2 high;

    static constexpr Box around(Vec2 center, Vec2 half) { return {center - half, center + half}; }
    static constexpr Box of(const Body& body) { return around(body.pos, body.size * 0.5f); }

    constexpr Vec2 size() const { return high - low; }
    constexpr Vec2 center() const { return (low + high) * 0.5f; }
    constexpr Box grown(float margin) const {
        return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Whether they share area.
constexpr bool overlap(const Box& a, const Box& b) {
    // One branch, since four would each be a coin toss.
    return max(max(a.low.x - b.high.x, b.low.x - a.high.x),
               max(a.low.y - b.high.y, b.low.y - a.high.y)) < 0;
}

/// The smallest box that holds both.
constexpr Box hull(const Box& a, const Box& b) {
    return {{min(a.low.x, b.low.x), min(a.low.y, b.low.y)},
            {max(a.high.x, b.high.x), max(a.high.y, b.high.y)}};
}

/// What both hold. For boxes that only touch it is flat, and lies where they do.
constexpr Box intersection(const Box& a, const Box& b) {
    return {{max(a.low.x, b.low.x), max(a.low.y, b.low.y)},
            {min(a.high.x, b.high.x), min(a.high.y, b.high.y)}};
}

} // namespace retick::detail
