// Breaks text into lines and places its characters, in the built-in font or an imported one.
#pragma once

#include "assets/font.hpp"

#include <optional>
#include <string_view>

namespace retick::detail {

/// Lengths in whole units of the font, so that measuring and drawing agree exactly.
using FontUnits = std::int64_t;

/// Walks along a line.
class TextCursor {
public:
    struct Letter {
        char32_t character = 0;
        const Font::Glyph* glyph = nullptr; ///< Null in the built-in font.
        FontUnits left = 0;
        FontUnits right = 0;
    };

    /// A null font is the built-in one.
    explicit TextCursor(const Font* font) : font_(font) {}

    /// Removes the first character from text that is not empty, and places it after the last.
    Letter take(std::string_view& text);

private:
    const Font* font_;
    char32_t previous_ = 0;
    FontUnits position_ = 0;
};

class TextLines {
public:
    struct Line {
        std::string_view text{};
        float width = 0;
    };

    /// `size` and `wrap` are those of `TextStyle`.
    TextLines(std::string_view text, const Font* font, float size, float wrap);

    /// The length of one of the font's units.
    float scale() const { return scale_; }

    std::optional<Line> next();

private:
    /// The longest start of a paragraph that fits. It is removed, with the spaces after it.
    Line take_line(std::string_view& paragraph) const;

    const Font* font_;
    float scale_;
    float wrap_;
    std::optional<std::string_view> rest_; // After the current paragraph.
    std::string_view paragraph_;
};

} // namespace retick::detail
