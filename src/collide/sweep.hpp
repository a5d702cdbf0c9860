// When a moving box meets a still one.
#pragma once

#include "collide/box.hpp"

#include <bit>
#include <limits>
#include <optional>

namespace retick::detail {

/// The moment at which a moving box would begin to overlap another.
struct Entry {
    float time;     ///< As a fraction of the motion. Negative if they overlap already.
    AxisIndex axis; ///< The one they meet along.
    bool corner;    ///< They meet corner to corner, so either axis would do.
};

/// Boxes that only slide along each other, or part, or arrive exactly touching, do not meet.
inline std::optional<Entry> sweep(const Box& moving, Vec2 motion, const Box& still) {
    constexpr float never = std::numeric_limits<float>::infinity();
    Vec2 enter{-never, -never};
    float leave = never;
    for (const AxisIndex axis : {0, 1}) {
        const float ahead = along(still.low, axis) - along(moving.high, axis);
        const float behind = along(still.high, axis) - along(moving.low, axis);
        const float speed = along(motion, axis);
        if (speed == 0) {
            if (ahead >= 0 || behind <= 0) return {};
            continue;
        }
        along(enter, axis) = (speed > 0 ? ahead : behind) / speed;
        leave = min(leave, (speed > 0 ? behind : ahead) / speed);
    }
    const float time = max(enter.x, enter.y);
    // Equal times are a corner brushed in passing, unless both are flat and it is one blow.
    const bool brushed = time == leave && enter.x != enter.y;
    if (time >= 1 || leave <= 0 || time > leave || brushed) return {};
    return Entry{time, enter.x > enter.y ? 0 : 1, enter.x == enter.y};
}

/// The next float after `value` in the direction of `side`'s sign.
inline float next_float(float value, float side) {
    if (value == 0) return side * std::numeric_limits<float>::min();
    return std::bit_cast<float>(std::bit_cast<std::int32_t>(value) + (value * side > 0 ? 1 : -1));
}

/// Where on `axis` to centre a box so that it touches `solid` on its low (-1) or high (1) side.
/// If no float does so exactly, it is the nearest that leaves a gap.
inline float touching(const Box& solid, AxisIndex axis, float side, Vec2 half) {
    const float face = along(side < 0 ? solid.low : solid.high, axis);
    const float reach = side * along(half, axis);
    float center = face + reach;
    while ((center - reach - face) * side < 0) center = next_float(center, side);
    return center;
}

/// The unit vector along an axis, towards `side`'s sign.
constexpr Vec2 axis_normal(AxisIndex axis, float side) {
    return axis == 0 ? Vec2{side, 0} : Vec2{0, side};
}

} // namespace retick::detail
