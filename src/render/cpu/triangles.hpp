// The first half of drawing space: what a sight sees becomes triangles on the pixel grid, sorted
// into the bands that they reach.
#pragma once

#include "draw/draw_list.hpp"

namespace retick::detail {

/// Corners lie on a grid of 256ths of a pixel, on which neighbours meet with no crack or overlap.
inline constexpr int subpixel_bits = 8;

/// No vector that the renderer is compiled for holds more floats.
inline constexpr std::size_t most_lanes = 16;

/// The first pixel whose centre is at or past a place on that grid.
constexpr int pixel_from(std::int32_t place) {
    return (place + (1 << (subpixel_bits - 1)) - 1) >> subpixel_bits;
}

/// Some of a sight's instances. Each thread fills a share of its own.
class Triangles {
public:
    /// An instance's vertices, or those of one of its triangles once that has been clipped.
    struct Piece {
        const Batch* batch;
        const Instance* instance;
        std::uint32_t first_corner;
        std::int32_t first_clipped = -1;
    };

    /// Its vertices go clockwise on the screen.
    struct Triangle {
        std::uint32_t piece : 31;
        std::uint32_t from_behind : 1;
        std::array<std::uint32_t, 3> vertices;
    };

    /// Takes the instances from `first` up to `last`, counted through the whole list.
    void fill(const DrawList& list, const Sight& sight, PixelRect area, std::uint32_t first,
              std::uint32_t last);

    std::span<const Triangle> in_band(int band) const {
        return bands_[static_cast<std::size_t>(band)];
    }
    const Piece& piece(const Triangle& triangle) const { return pieces_[triangle.piece]; }
    const Vertex* vertices(const Piece& piece) const {
        return piece.first_clipped < 0 ? piece.batch->geometry->vertices.data()
                                       : clipped_.data() + piece.first_clipped;
    }

    // By corner. Nearness changes evenly across the screen: it is one over the depth or, with no
    // perspective, it goes from 0 at the farthest to 1 at the nearest.
    std::vector<std::int32_t> xs;
    std::vector<std::int32_t> ys;
    std::vector<float> nearnesses;

private:
    void stage(std::span<const Vertex> vertices, std::vector<float>& columns);
    /// False if some corner needs clipping, which then has `unclipped` for its x.
    bool add_piece(Piece piece, std::span<const float> columns, std::size_t count);
    void add_instance(const Batch& batch, const Instance& instance);
    void add_clipped(Piece piece, std::span<const std::uint32_t, 3> triangle);
    void bin(std::uint32_t piece, std::span<const std::uint32_t> indices);

    Projection projection_;
    PixelRect area_;
    std::uint32_t corner_count_ = 0;
    std::vector<Piece> pieces_;
    std::vector<Vertex> clipped_;
    std::vector<std::vector<Triangle>> bands_;
    std::vector<float> columns_; // All the x of a geometry, then its y and its z.
    std::vector<float> clipped_columns_;
};

} // namespace retick::detail
