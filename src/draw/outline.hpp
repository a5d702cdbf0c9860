// Fills a glyph's outline. Each pixel gets the share of its area that lies inside.
#pragma once

#include "draw/draw_list.hpp"

namespace retick::detail {

class OutlineFiller {
public:
    /// Writes `size.x * size.y` pixels of white. The glyph's origin goes to `origin`, and each of
    /// its units becomes `scale` pixels. What falls outside is cut off.
    void fill(std::span<const Font::Curve> outline, Vec2 origin, float scale, Int2 size,
              Pixel* pixels);

private:
    void add_curve(Vec2 from, Vec2 control, Vec2 to);
    void add_edge(Vec2 from, Vec2 to);
    void add_crossing(float* row, float left, float right, float height) const;

    /// Each row has a spare place at its end, for an edge in its last pixel to spill into.
    std::size_t start_of_row(int row) const {
        return static_cast<std::size_t>(row) * (static_cast<std::size_t>(size_.x) + 1);
    }

    Int2 size_;
    /// For each pixel, how much more of it is covered than of the one on its left.
    std::vector<float> changes_;
};

} // namespace retick::detail
