// First-person views in a draw list. The rays have been cast, so what is left for a renderer is to
// texture the rows of each column. Lengths are in cell widths, and heights count from the eye.
#pragma once

#include <retick/geometry.hpp>

#include <array>
#include <cstdint>
#include <limits>

namespace retick::detail {

class Mipmaps;

/// A view is cut into strips of this many columns, whatever the width of the processor's vectors.
inline constexpr int strip_width = 16;

/// Depths stay between these, which keeps all arithmetic on them finite.
inline constexpr float least_depth = 0x1p-13f;
inline constexpr float most_depth = 4096;

/// No ray crosses more cells than this along an axis, so a place on it fits 16.16 fixed point.
inline constexpr float most_reach = 16000;

/// What has holes is tested at this much of its depth, so a panel laid on a wall shows.
inline constexpr float cutout_lead = 0.9995f;

/// A number that changes evenly across a view. A column's slant is how far its ray goes to the
/// right for each unit of depth.
template <class Value> struct Sweep {
    Value middle{};
    Value per_slant{};

    Value at(float slant) const { return middle + per_slant * slant; }

    friend bool operator==(const Sweep&, const Sweep&) = default;
};

/// A plane, or the background, and how it is painted.
struct Facet {
    enum class Form : std::uint8_t {
        fog, ///< The distance, or a flat with no texture.
        sky,
        flat,    ///< A floor, a ceiling or the top of a wall.
        wall,    ///< Solid.
        grating, ///< A wall with holes. It is tested against the depth of each pixel.
        cutout,  ///< The same, with a texture that does not repeat.
    };

    const Mipmaps* texture = nullptr;
    Form form = Form::fog;
    std::uint8_t level = 0;  ///< Of the mipmaps. A flat takes one for each row instead.
    std::uint32_t tint = 0;  ///< 0xRRGGBB, with the light in it.
    float top = 0;           ///< A flat has only this height.
    float bottom = 0;        ///< Where the texture's last row lies.
    float repeats = 1;       ///< Of the texture, for each unit of height.
    Sweep<float> nearness{}; ///< One over the depth.
    /// The texture's column, from 0 to 1, is `along` plus the depth times `along_per_depth`.
    float along = 0;
    Sweep<float> along_per_depth{};

    bool has_holes() const { return form >= Form::grating; }

    friend bool operator==(const Facet&, const Facet&) = default;
};

/// The rows of one strip in which a facet shows. Solid patches cover a strip once between them.
struct Patch {
    Facet facet;
    int top = std::numeric_limits<int>::max(); ///< The least of `tops`, among the columns that have
                                               ///< any rows.
    int bottom = 0;
    std::array<std::int16_t, strip_width> tops{};
    std::array<std::int16_t, strip_width> bottoms{};

    void set(int lane, int from, int to) {
        tops[lane] = static_cast<std::int16_t>(from);
        bottoms[lane] = static_cast<std::int16_t>(to);
        top = min(top, from);
        bottom = max(bottom, to);
    }

    friend bool operator==(const Patch&, const Patch&) = default;
};

/// A run of `DrawList::patches`, with the solid ones first.
struct Strip {
    std::uint32_t first;
    std::uint32_t count;

    friend bool operator==(Strip, Strip) = default;
};

/// How a view's pixels map to rays.
struct Lens {
    Vec2 center;     ///< The pixel straight ahead, which is on the horizon.
    float focal = 1; ///< Pixels for each unit of slant.
    Vec2 start;      ///< Of the eye within its cell.
    Sweep<Vec2> ray; ///< Cells crossed for each unit of depth.
    float sight = 1;
    std::uint32_t fog = 0;
    std::uint32_t first_strip = 0;

    float slant(int column) const { return (static_cast<float>(column) + 0.5f - center.x) / focal; }

    friend bool operator==(const Lens&, const Lens&) = default;
};

/// Covers the command's bounds with the view through one of `DrawList::lenses`.
struct Vista {
    std::uint32_t lens;

    friend bool operator==(Vista, Vista) = default;
};

} // namespace retick::detail
