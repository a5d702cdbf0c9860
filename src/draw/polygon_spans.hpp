#pragma once

#include "draw/draw_list.hpp"

namespace retick::detail {

/// The first column of `area` whose centre is at or past `x`, which may be NaN.
inline int column_at(float x, const PixelRect& area) {
    return x > -1e9f ? first_pixel(x, area.left, area.right) : area.left;
}

/// Calls `visit(y, begin, end)` on each run of a polygon's pixels within `area`.
template <class Visit>
[[gnu::always_inline]] inline void each_span(std::span<const Vec2> corners, PixelRect area,
                                             std::vector<float>& crossings, Visit&& visit) {
    for (int y = area.top; y < area.bottom; ++y) {
        const float middle = static_cast<float>(y) + 0.5f;
        crossings.clear();
        Vec2 previous = corners.back();
        for (const Vec2 corner : corners) {
            // Always from the top, so that two polygons agree on an edge they share.
            const Vec2 high = corner.y < previous.y ? corner : previous;
            const Vec2 low = corner.y < previous.y ? previous : corner;
            if (high.y <= middle && middle < low.y)
                crossings.push_back(lerp(high.x, low.x, (middle - high.y) / (low.y - high.y)));
            previous = corner;
        }
        if (crossings.size() == 2) // As it is for every convex one.
            std::tie(crossings[0], crossings[1]) =
                std::pair(min(crossings[0], crossings[1]), max(crossings[0], crossings[1]));
        else
            std::ranges::sort(crossings);
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2)
            visit(y, column_at(crossings[index], area), column_at(crossings[index + 1], area));
    }
}

} // namespace retick::detail
