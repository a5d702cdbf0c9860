// Points in three dimensions. y is up, and with x to the right z comes towards the viewer.
#pragma once

#include <retick/geometry.hpp>

#include <optional>

namespace retick {

/// A position, size, velocity or direction in space. Its parts can be given as any kind of number.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    constexpr Vec3() = default;
    constexpr Vec3(Number auto across, Number auto up, Number auto towards)
        : x(static_cast<float>(across)), y(static_cast<float>(up)), z(static_cast<float>(towards)) {
    }

    /// A point of the ground plane at a height. The plane's y is the z of space.
    static constexpr Vec3 above(Vec2 point, float height = 0) { return {point.x, height, point.y}; }

    /// The point of the ground plane under it.
    constexpr Vec2 xz() const { return {x, z}; }

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
    friend constexpr Vec3 operator*(float k, Vec3 a) { return a * k; }
    friend constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
    constexpr Vec3& operator+=(Vec3 b) { return *this = *this + b; }
    constexpr Vec3& operator-=(Vec3 b) { return *this = *this - b; }
    constexpr Vec3& operator*=(float k) { return *this = *this * k; }
    constexpr Vec3& operator/=(float k) { return *this = *this / k; }
};

/// The dot product.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// The cross product: that of x and y is z.
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// How long `v` is.
inline float length(Vec3 v) { return sqrt(dot(v, v)); }

/// How far apart two points are.
inline float distance(Vec3 a, Vec3 b) { return length(b - a); }

/// `v` scaled to length 1. Zero stays zero.
inline Vec3 normalize(Vec3 v) {
    const float size = length(v);
    return size > 0 ? v / size : Vec3{};
}

/// `from` at `t` = 0, `to` at 1.
constexpr Vec3 lerp(Vec3 from, Vec3 to, float t) { return from + (to - from) * t; }

/// The straight way between two points.
struct Ray {
    Vec3 from{};
    Vec3 to{};

    /// Where it crosses a height, if it does.
    std::optional<Vec3> at_height(float y) const {
        const float share = (y - from.y) / (to.y - from.y);
        if (!(share >= 0 && share <= 1)) return {};
        return Vec3::above(lerp(from, to, share).xz(), y);
    }
};

} // namespace retick
