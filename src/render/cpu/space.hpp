// The second half of drawing space: a band's triangles become pixels.
#pragma once

#include "render/cpu/triangles.hpp"

namespace retick::detail {

/// One of a list's spaces, ready for the bands.
struct PreparedSpace {
    std::vector<Triangles> shares; ///< In painting order.
    /// The nearness of what the sun sees, row by row. Empty if there are no shadows.
    std::vector<float> shadows;
};

/// A thread's copy of a band, in the order that the rasteriser likes.
struct SpaceScratch {
    std::vector<Pixel> colors;
    std::vector<float> nearnesses;
};

/// Paints over `area`, which lies within one band of an image `width` pixels wide.
void paint_space(const Space& space, const PreparedSpace& prepared, PixelRect area, Pixel* pixels,
                 int width, SpaceScratch& scratch);

/// Fills one band of `prepared.shadows` from the shares, which hold what the sun sees.
void paint_shadows(const Space& space, PreparedSpace& prepared, int band, SpaceScratch& scratch);

} // namespace retick::detail
