// The formulas are those of the W3C's Compositing and Blending, in whole numbers where they can be.
#include "import/aseprite_blend.hpp"

#include <retick/math.hpp>

#include <array>

namespace retick::detail {
namespace {

/// Red, green, blue and alpha, from 0 to 255.
using Levels = std::array<int, 4>;
/// Red, green and blue, from 0 to 1.
using Shade = std::array<double, 3>;

constexpr std::size_t alpha = 3;

Levels levels_of(std::uint32_t pixel) {
    const auto level = [&](int shift) { return static_cast<int>(pixel >> shift & 255); };
    return {level(16), level(8), level(0), level(24)};
}

std::uint32_t pixel_of(const Levels& levels) {
    return static_cast<std::uint32_t>(levels[alpha]) << 24 |
           static_cast<std::uint32_t>(levels[0] << 16 | levels[1] << 8 | levels[2]);
}

/// `a / b` as a level, which stops at white.
int ratio(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }

int soft_light(int below, int above) {
    const double base = below / 255.0;
    const double light = above / 255.0;
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    const double reach = light <= 0.5 ? base * (1 - base) : lifted - base;
    return static_cast<int>(floor((base + (2 * light - 1) * reach) * 255 + 0.5));
}

int mix_channel(BlendMode mode, int below, int above) {
    switch (mode) {
    case BlendMode::multiply: return times_level(below, above);
    case BlendMode::screen: return below + above - times_level(below, above);
    case BlendMode::overlay: return mix_channel(BlendMode::hard_light, above, below);
    case BlendMode::darken: return min(below, above);
    case BlendMode::lighten: return max(below, above);
    case BlendMode::color_dodge: return ratio(below, 255 - above);
    case BlendMode::color_burn: return 255 - ratio(255 - below, above);
    case BlendMode::hard_light:
        return above < 128 ? mix_channel(BlendMode::multiply, below, 2 * above)
                           : mix_channel(BlendMode::screen, below, 2 * above - 255);
    case BlendMode::soft_light: return soft_light(below, above);
    case BlendMode::difference: return abs(below - above);
    case BlendMode::exclusion: return below + above - 2 * times_level(below, above);
    case BlendMode::addition: return min(below + above, 255);
    case BlendMode::subtract: return max(below - above, 0);
    case BlendMode::divide: return ratio(below, above);
    default: return above;
    }
}

Shade shade_of(const Levels& levels) {
    return {levels[0] / 255.0, levels[1] / 255.0, levels[2] / 255.0};
}

double luminosity(const Shade& shade) { return 0.3 * shade[0] + 0.59 * shade[1] + 0.11 * shade[2]; }
double saturation(const Shade& shade) { return std::ranges::max(shade) - std::ranges::min(shade); }

Shade with_saturation(Shade shade, double wanted) {
    const double lowest = std::ranges::min(shade);
    const double spread = saturation(shade);
    for (double& part : shade) part = spread > 0 ? (part - lowest) * wanted / spread : 0;
    return shade;
}

/// A colour that would leave the range moves towards gray instead.
Shade with_luminosity(Shade shade, double wanted) {
    const double change = wanted - luminosity(shade);
    for (double& part : shade) part += change;
    const auto [lowest, highest] = std::ranges::minmax(shade);
    for (double& part : shade) {
        if (lowest < 0) part = wanted + (part - wanted) * wanted / (wanted - lowest);
        if (highest > 1) part = wanted + (part - wanted) * (1 - wanted) / (highest - wanted);
    }
    return shade;
}

Shade mix_shades(BlendMode mode, const Shade& below, const Shade& above) {
    const Shade& hue = mode == BlendMode::hue || mode == BlendMode::color ? above : below;
    const Shade& other = &hue == &above ? below : above;
    const bool mixed = mode == BlendMode::hue || mode == BlendMode::saturation;
    return with_luminosity(mixed ? with_saturation(hue, saturation(other)) : hue,
                           luminosity(mode == BlendMode::luminosity ? above : below));
}

/// `above`, in the colour that the mode gives it over an opaque `below`.
Levels mix(BlendMode mode, const Levels& below, Levels above) {
    if (mode >= BlendMode::hue && mode <= BlendMode::luminosity) {
        const Shade shade = mix_shades(mode, shade_of(below), shade_of(above));
        for (std::size_t part = 0; part < alpha; ++part)
            above[part] = clamp(static_cast<int>(shade[part] * 255), 0, 255);
    } else {
        for (std::size_t part = 0; part < alpha; ++part)
            above[part] = mix_channel(mode, below[part], above[part]);
    }
    return above;
}

Levels over(Levels below, const Levels& above) {
    if (below[alpha] == 0) return above;
    below[alpha] += above[alpha] - times_level(below[alpha], above[alpha]);
    for (std::size_t part = 0; part < alpha; ++part)
        below[part] += (above[part] - below[part]) * above[alpha] / below[alpha];
    return below;
}

Levels towards(Levels from, const Levels& to, int amount) {
    for (std::size_t part = 0; part < alpha; ++part)
        from[part] += times_level(to[part] - from[part], amount);
    return from;
}

} // namespace

std::uint32_t blend(BlendMode mode, std::uint32_t below, std::uint32_t above, int opacity) {
    const Levels backdrop = levels_of(below);
    Levels source = levels_of(above);
    source[alpha] = times_level(source[alpha], opacity);
    if (source[alpha] == 0) return below;
    const Levels plain = over(backdrop, source);
    if (mode == BlendMode::normal || backdrop[alpha] == 0) return pixel_of(plain);
    // A mode acts only so far as there is something beneath for it to act on.
    const Levels mixed = over(backdrop, mix(mode, backdrop, source));
    return pixel_of(towards(towards(plain, mixed, backdrop[alpha]), mixed,
                            times_level(backdrop[alpha], source[alpha])));
}

} // namespace retick::detail
