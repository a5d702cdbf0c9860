// Aseprite's blend modes, rounded as it rounds them, so that a sprite looks as it did in the
// editor.
#pragma once

#include <cstdint>

namespace retick::detail {

/// In the order of their numbers in a file.
enum class BlendMode : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
    count,
};

/// `a * b / 255`, to the nearest.
constexpr int times_level(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// Pixels are 0xAARRGGBB and not premultiplied. Opacity is from 0 to 255.
std::uint32_t blend(BlendMode mode, std::uint32_t below, std::uint32_t above, int opacity);

} // namespace retick::detail
