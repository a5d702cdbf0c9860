// What lets one piece of code serve the plane and space. `Vec` is `Vec2` or `Vec3`. In both, y is
// the upright axis, but it points down in the plane and up in space.
#pragma once

#include <retick/body.hpp>

#include <type_traits>

namespace retick::detail {

template <class Vec> inline constexpr bool in_space = std::is_same_v<Vec, Vec3>;

template <class Vec> using BodyIn = std::conditional_t<in_space<Vec>, Body3, Body>;
template <class Vec> using ShapeIn = std::conditional_t<in_space<Vec>, Shape3, Shape>;
template <class Vec> using HitIn = std::conditional_t<in_space<Vec>, Hit3, Hit>;

/// 0 for x, 1 for y and 2 for z.
using AxisIndex = int;
template <class Vec> inline constexpr AxisIndex axis_count = in_space<Vec> ? 3 : 2;

constexpr float& along(Vec2& v, AxisIndex axis) { return axis == 0 ? v.x : v.y; }
constexpr float along(const Vec2& v, AxisIndex axis) { return axis == 0 ? v.x : v.y; }
constexpr float& along(Vec3& v, AxisIndex axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
constexpr float along(const Vec3& v, AxisIndex axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/// The vector of `value(axis)` for each axis.
template <class Vec, class Value> constexpr Vec per_axis(Value&& value) {
    if constexpr (in_space<Vec>)
        return {value(0), value(1), value(2)};
    else
        return {value(0), value(1)};
}

template <class Vec> constexpr Vec all_axes(float value) {
    return per_axis<Vec>([=](AxisIndex) { return value; });
}

/// The vector that is `length` along one axis, and zero along the rest.
template <class Vec = Vec2> constexpr Vec axis_normal(AxisIndex axis, float length) {
    return per_axis<Vec>([=](AxisIndex each) { return each == axis ? length : 0; });
}

template <class Vec> constexpr Vec lower(Vec a, Vec b) {
    return per_axis<Vec>([&](AxisIndex axis) { return min(along(a, axis), along(b, axis)); });
}

template <class Vec> constexpr Vec upper(Vec a, Vec b) {
    return per_axis<Vec>([&](AxisIndex axis) { return max(along(a, axis), along(b, axis)); });
}

template <class Vec> constexpr Vec absolute(Vec v) {
    return per_axis<Vec>([&](AxisIndex axis) { return abs(along(v, axis)); });
}

constexpr float greatest(Vec2 v) { return max(v.x, v.y); }
constexpr float greatest(Vec3 v) { return max(max(v.x, v.y), v.z); }

/// A tie goes to y, so that a corner is a floor sooner than a wall.
constexpr AxisIndex greatest_axis(Vec2 v) { return v.x > v.y ? 0 : 1; }
constexpr AxisIndex greatest_axis(Vec3 v) { return v.z > max(v.x, v.y) ? 2 : v.x > v.y ? 0 : 1; }

/// The axis that a normal is nearest to.
template <class Vec> constexpr AxisIndex axis_of(Vec normal) {
    return greatest_axis(absolute(normal));
}

/// Whether a normal lies along one axis.
constexpr bool on_axis(Vec2 normal) { return normal.x * normal.y == 0; }
constexpr bool on_axis(Vec3 normal) {
    return normal.x * normal.y == 0 && normal.y * normal.z == 0 && normal.z * normal.x == 0;
}

/// The sign of y for what goes up.
template <class Vec> inline constexpr float upwards = in_space<Vec> ? 1 : -1;

/// How far `v` goes up.
template <class Vec> constexpr float rise(Vec v) { return v.y * upwards<Vec>; }

/// The y of `v` if it goes up, and zero if it goes down.
constexpr float without_fall(Vec2 v) { return min(v.y, 0.0f); }
constexpr float without_fall(Vec3 v) { return max(v.y, 0.0f); }

// These leave y out.
constexpr float level_dot(Vec2 a, Vec2 b) { return a.x * b.x; }
constexpr float level_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.z * b.z; }
constexpr float level_length(Vec2 v) { return abs(v.x); }
inline float level_length(Vec3 v) { return length(v.xz()); }
constexpr Vec2 level_direction(Vec2 v) { return {sign(v.x), 0}; }
inline Vec3 level_direction(Vec3 v) { return normalize(Vec3::above(v.xz(), 0)); }

} // namespace retick::detail
