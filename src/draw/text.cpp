// Lays text out and draws it.
#include "draw/pixel_font.hpp"
#include "draw/recorder.hpp"

namespace retick {
namespace {

using detail::to_pixel;

/// Calls `visit(line)` on each line of `text`.
template <class Visit> void each_line(std::string_view text, Visit visit) {
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = min(text.find('\n', start), text.size());
        const std::string_view line = text.substr(start, end - start);
        visit(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
        start = end + 1;
    }
}

float line_width(std::string_view line, float scale) {
    int cells = 0;
    for (; !line.empty(); ++cells) detail::take_character(line);
    return static_cast<float>(max(cells * detail::glyph_size.x - 1, 0)) *
           scale; // Less the last gap.
}

} // namespace

void Canvas::text(std::string_view words, Vec2 pos, const TextStyle& style) {
    const float scale = style.size / detail::glyph_size.y;
    const detail::Transform& to_pixels = recorder_.to_pixels();
    const Vec2 across = to_pixels.turn({detail::glyph_size.x * scale, 0});
    const Vec2 down = to_pixels.turn({0, style.size});
    const detail::Pixel color = to_pixel(style.color);
    each_line(words, [&](std::string_view line) {
        const float before = static_cast<float>(style.align) / 2 * line_width(line, scale);
        const Vec2 start = to_pixels({pos.x - before, pos.y});
        for (float cell = 0; !line.empty(); ++cell) {
            const char32_t character = detail::take_character(line);
            if (character != ' ')
                recorder_.stamp(detail::glyph(character), start + across * cell, across, down,
                                color, false);
        }
        pos.y += style.size;
    });
}

Vec2 Canvas::measure(std::string_view words, const TextStyle& style) const {
    Vec2 size;
    each_line(words, [&](std::string_view line) {
        size = {max(size.x, line_width(line, style.size / detail::glyph_size.y)),
                size.y + style.size};
    });
    return size;
}

} // namespace retick
