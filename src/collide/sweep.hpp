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
template <class Vec>
[[gnu::always_inline]] inline std::optional<Entry> sweep(const BoxIn<Vec>& moving, Vec motion,
                                                         const BoxIn<Vec>& still) {
    constexpr float never = std::numeric_limits<float>::infinity();
    Vec enter = all_axes<Vec>(-never);
    Vec leave = all_axes<Vec>(never);
#pragma GCC unroll 3
    for (AxisIndex axis = 0; axis < axis_count<Vec>; ++axis) {
        const float ahead = along(still.low, axis) - along(moving.high, axis);
        const float behind = along(still.high, axis) - along(moving.low, axis);
        const float speed = along(motion, axis);
        if (speed == 0) {
            if (ahead >= 0 || behind <= 0) return {};
            continue;
        }
        along(enter, axis) = (speed > 0 ? ahead : behind) / speed;
        along(leave, axis) = (speed > 0 ? behind : ahead) / speed;
    }
    const float time = greatest(enter);
    const float end = -greatest(-leave);
    if (time >= 1 || end <= 0 || time > end) return {};
    const AxisIndex axis = greatest_axis(enter);
    Vec others = enter;
    along(others, axis) = -never;
    const bool corner = greatest(others) == time;
    // Equal times are a corner brushed in passing, unless both are flat and it is one blow. In
    // space, where a floor may have no thickness, a ray's blow on it is another.
    if (time == end && !corner && !(in_space<Vec> && along(leave, axis) == time)) return {};
    return Entry{time, axis, corner};
}

/// The next float after `value` in the direction of `side`'s sign.
inline float next_float(float value, float side) {
    if (value == 0) return side * std::numeric_limits<float>::min();
    return std::bit_cast<float>(std::bit_cast<std::int32_t>(value) + (value * side > 0 ? 1 : -1));
}

/// Where on `axis` to centre a box so that it touches `solid` on its low (-1) or high (1) side.
/// If no float does so exactly, it is the nearest that leaves a gap.
template <class Vec>
inline float touching(const BoxIn<Vec>& solid, AxisIndex axis, float side, Vec half) {
    const float face = solid.face(axis, side);
    const float reach = side * along(half, axis);
    float center = face + reach;
    while ((center - reach - face) * side < 0) center = next_float(center, side);
    return center;
}

} // namespace retick::detail
