// A typeface as outlines, so that it can be drawn sharply at any size with no font library.
#pragma once

#include <cstdint>
#include <vector>

namespace retick::detail {

/// Lengths are in the font's own units, and y grows upwards from the baseline.
struct Font {
    /// A quadratic curve. A straight edge has its control point at its start.
    struct Curve {
        std::int16_t from_x, from_y, control_x, control_y, to_x, to_y;
    };

    struct Box {
        std::int16_t left, bottom, right, top;
    };

    struct Glyph {
        char32_t character = 0;
        int advance = 0;
        Box bounds{};                 ///< Holds all of the outline.
        std::vector<Curve> outline{}; ///< Closed, and filled by the non-zero rule.
    };

    struct Kerning {
        char32_t left = 0;
        char32_t right = 0;
        int shift = 0;
    };

    int ascent = 0;
    int line_height = 1;
    std::vector<Glyph> glyphs{};    ///< By character. The first, 0, is for those that it lacks.
    std::vector<Kerning> kerning{}; ///< By left, then right.
};

} // namespace retick::detail
