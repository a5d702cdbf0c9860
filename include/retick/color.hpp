#pragma once

#include <retick/math.hpp>

#include <cstdint>

namespace retick {

/// Red, green, blue and opacity, each from 0 to 1, as a paint program shows them.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    /// From 0xRRGGBB.
    static constexpr Color hex(std::uint32_t rgb) {
        const auto channel = [rgb](int shift) { return static_cast<float>(rgb >> shift & 255); };
        return {channel(16) / 255, channel(8) / 255, channel(0) / 255};
    }

    /// This colour with its opacity multiplied by `opacity`.
    constexpr Color faded(float opacity) const { return {r, g, b, a * opacity}; }

    friend constexpr bool operator==(Color, Color) = default;

    static const Color clear, black, gray, white, red, green, blue, yellow;
};

/// `from` at `t` = 0, `to` at 1.
constexpr Color lerp(Color from, Color to, float t) {
    return {lerp(from.r, to.r, t), lerp(from.g, to.g, t), lerp(from.b, to.b, t),
            lerp(from.a, to.a, t)};
}

/// How what is drawn combines with what is under it.
enum class Blend : std::uint8_t {
    normal,
    add,      ///< Brightens, as light does.
    multiply, ///< Darkens, as a filter does.
};

inline constexpr Color Color::clear{0, 0, 0, 0};
inline constexpr Color Color::black{0, 0, 0};
inline constexpr Color Color::gray{0.4f, 0.4f, 0.4f};
inline constexpr Color Color::white{1, 1, 1};
inline constexpr Color Color::red{1, 0, 0};
inline constexpr Color Color::green{0, 1, 0};
inline constexpr Color Color::blue{0, 0, 1};
inline constexpr Color Color::yellow{1, 1, 0};

} // namespace retick
