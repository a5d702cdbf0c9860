#include "draw/text_layout.hpp"

#include "draw/pixel_font.hpp"

namespace retick::detail {
namespace {

const Font::Glyph& glyph_in(const Font& font, char32_t character) {
    const auto found =
        std::ranges::lower_bound(font.glyphs, character, {}, &Font::Glyph::character);
    if (found != font.glyphs.end() && found->character == character) return *found;
    return character == '\t' || character == U'\u00a0' ? glyph_in(font, ' ') : font.glyphs.at(0);
}

int kerning_in(const Font& font, char32_t left, char32_t right) {
    const auto pair_of = [](const Font::Kerning& entry) {
        return std::pair(entry.left, entry.right);
    };
    const auto found = std::ranges::lower_bound(font.kerning, std::pair(left, right), {}, pair_of);
    return found != font.kerning.end() && pair_of(*found) == std::pair(left, right) ? found->shift
                                                                                    : 0;
}

} // namespace

TextCursor::Letter TextCursor::take(std::string_view& text) {
    const char32_t character = take_character(text);
    if (font_ == nullptr) {
        position_ += glyph_size.x;
        return {character, nullptr, position_ - glyph_size.x, position_ - 1}; // Less its gap.
    }
    const Font::Glyph& found = glyph_in(*font_, character);
    const FontUnits left = position_ + kerning_in(*font_, previous_, character);
    previous_ = character;
    position_ = left + found.advance;
    return {character, &found, left, position_};
}

TextLines::TextLines(std::string_view text, const Font* font, float size, float wrap)
    : font_(font),
      scale_(size / static_cast<float>(font == nullptr ? glyph_size.y : font->line_height)),
      wrap_(wrap), rest_(text) {}

std::optional<TextLines::Line> TextLines::next() {
    if (paragraph_.empty()) {
        if (!rest_) return {};
        const std::size_t end = rest_->find('\n');
        paragraph_ = rest_->substr(0, end);
        if (paragraph_.ends_with('\r')) paragraph_.remove_suffix(1);
        if (end == std::string_view::npos)
            rest_.reset();
        else
            rest_->remove_prefix(end + 1);
    }
    return take_line(paragraph_);
}

TextLines::Line TextLines::take_line(std::string_view& paragraph) const {
    constexpr std::string_view spaces = " \t";
    TextCursor cursor(font_);
    Line line;
    Line whole_words;
    for (std::string_view rest = paragraph; !rest.empty();) {
        const bool space = spaces.find(rest.front()) != std::string_view::npos;
        if (space && !line.text.empty() && spaces.find(line.text.back()) == std::string_view::npos)
            whole_words = line;
        const float width = static_cast<float>(cursor.take(rest).right) * scale_;
        // A line keeps its first character however wide, and an accent that has no width.
        if (wrap_ > 0 && width > max(wrap_, line.width) && !line.text.empty()) {
            if (!whole_words.text.empty()) line = whole_words;
            break;
        }
        line = {paragraph.substr(0, paragraph.size() - rest.size()), width};
    }
    paragraph.remove_prefix(
        min(paragraph.find_first_not_of(spaces, line.text.size()), paragraph.size()));
    return line;
}

} // namespace retick::detail
