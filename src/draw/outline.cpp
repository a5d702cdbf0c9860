#include "draw/outline.hpp"

namespace retick::detail {
namespace {

/// How far, in pixels, straight edges may stray from the curve that they stand for.
constexpr float flatness = 1.0f / 32;
/// Enough for that at 100,000 pixels to a line.
constexpr int max_edges_per_curve = 1024;

} // namespace

void OutlineFiller::fill(std::span<const Font::Curve> outline, Vec2 origin, float scale, Int2 size,
                         Pixel* pixels) {
    size_ = size;
    changes_.assign(start_of_row(size.y), 0);
    const auto place = [&](int x, int y) { return origin + Vec2{x, -y} * scale; };
    for (const Font::Curve& curve : outline)
        add_curve(place(curve.from_x, curve.from_y), place(curve.control_x, curve.control_y),
                  place(curve.to_x, curve.to_y));

    const float* change = changes_.data();
    for (int y = 0; y < size.y; ++y, ++change) {
        float winding = 0;
        for (int x = 0; x < size.x; ++x) {
            winding += *change++;
            *pixels++ =
                static_cast<Pixel>(to_int(min(abs(winding), 1.0f) * 255 + 0.5f)) * 0x01010101;
        }
    }
}

void OutlineFiller::add_curve(Vec2 from, Vec2 control, Vec2 to) {
    if (control != from) {
        // A quadratic strays from its chord by a quarter of this, and by 1/n² of that in n parts.
        const float bend = length(from + to - control * 2);
        const int edges = min(to_int(sqrt(bend / (4 * flatness))), max_edges_per_curve - 1) + 1;
        const Vec2 start = from;
        for (int edge = 1; edge < edges; ++edge) {
            const float t = static_cast<float>(edge) / static_cast<float>(edges);
            const Vec2 next = lerp(lerp(start, control, t), lerp(control, to, t), t);
            add_edge(from, next);
            from = next;
        }
    }
    add_edge(from, to);
}

void OutlineFiller::add_edge(Vec2 from, Vec2 to) {
    if (from.y == to.y) return;
    const float side = from.y < to.y ? 1 : -1;
    if (side < 0) std::swap(from, to);
    const auto x_at = [&](float y) { return lerp(from.x, to.x, (y - from.y) / (to.y - from.y)); };
    for (int row = max(to_int(from.y), 0); row < size_.y && static_cast<float>(row) < to.y; ++row) {
        const float top = max(from.y, static_cast<float>(row));
        const float bottom = min(to.y, static_cast<float>(row + 1));
        const float entry = x_at(top);
        const float exit = x_at(bottom);
        add_crossing(&changes_[start_of_row(row)], min(entry, exit), max(entry, exit),
                     (bottom - top) * side);
    }
}

/// An edge that runs from `left` to `right` within a row covers `height` of all on its right.
void OutlineFiller::add_crossing(float* row, float left, float right, float height) const {
    if (right <= 0) {
        row[0] += height;
        return;
    }
    if (left < 0) row[0] += height * -left / (right - left);
    const int last = min(to_int(right), size_.x - 1);
    for (int column = max(to_int(left), 0); column <= last; ++column) {
        const float start = max(left, static_cast<float>(column));
        const float end = min(right, static_cast<float>(column + 1));
        const float share = left == right ? height : height * (end - start) / (right - left);
        const float missed = (start + end) / 2 - static_cast<float>(column);
        row[column] += share * (1 - missed);
        row[column + 1] += share * missed;
    }
}

} // namespace retick::detail
