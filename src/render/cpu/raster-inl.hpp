// Finds the pixels of a triangle. It works on blocks four pixels wide and as tall as a vector
// allows, which waste few lanes on a small triangle.
#if defined(RETICK_RASTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETICK_RASTER_INL
#undef RETICK_RASTER_INL
#else
#define RETICK_RASTER_INL
#endif

#include "render/cpu/triangles.hpp"
#include "render/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retick::detail::HWY_NAMESPACE {

inline constexpr int block_width = 4;

/// A band is kept as columns of that width, so that a block starting on any row is one load. Each
/// column has room below it for a block that starts on its last row.
inline constexpr int column_size = block_width * (band_rows + 4);
static_assert(hn::MaxLanes(pixel_tag) >= block_width && hn::MaxLanes(pixel_tag) <= most_lanes);

HWY_INLINE int block_rows() { return lane_count() / block_width; }
HWY_INLINE Ints lane_columns() { return hn::And(hn::Iota(int_tag, 0), hn::Set(int_tag, 3)); }
HWY_INLINE Ints lane_rows() { return hn::ShiftRight<2>(hn::Iota(int_tag, 0)); }

/// A number that changes evenly across the screen.
struct Slope {
    float first; ///< At the first pixel that is scanned.
    float per_x;
    float per_y;

    HWY_INLINE Floats at(Floats x, Floats y) const {
        return scaled(y, floats(per_y), scaled(x, floats(per_x), floats(first)));
    }
};

/// Some pixels of a triangle.
struct Block {
    int index; ///< In the band's columns.
    Floats x;  ///< From the first pixel that is scanned.
    Floats y;
    FloatMask covered;
};

class Raster {
public:
    HWY_INLINE Raster(const Triangles& share, const Triangles::Triangle& triangle,
                      const PixelRect& area) {
        const std::uint32_t first = share.piece(triangle).first_corner;
        std::array<std::int32_t, 3> x{};
        std::array<std::int32_t, 3> y{};
#pragma GCC unroll 3
        for (std::size_t corner = 0; corner < 3; ++corner) {
            x[corner] = share.xs[first + triangle.vertices[corner]];
            y[corner] = share.ys[first + triangle.vertices[corner]];
            nearnesses[corner] = share.nearnesses[first + triangle.vertices[corner]];
        }
        const auto least = [](const auto& three) { return min(min(three[0], three[1]), three[2]); };
        const auto most = [](const auto& three) { return max(max(three[0], three[1]), three[2]); };
        bounds_ = PixelRect{pixel_from(least(x)), pixel_from(least(y)), pixel_from(most(x)),
                            pixel_from(most(y))}
                      .within(area);
        origin = {bounds_.left & -block_width, bounds_.top};
        constexpr int half = 1 << (subpixel_bits - 1);
#pragma GCC unroll 3
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t from = (corner + 1) % 3;
            const std::size_t to = (corner + 2) % 3;
            Edge& edge = edges_[corner];
            edge.per_x = y[from] - y[to];
            edge.per_y = x[to] - x[from];
            edge.first = std::int64_t{edge.per_x} * (2 * half * origin.x + half - x[from]) +
                         std::int64_t{edge.per_y} * (2 * half * origin.y + half - y[from]);
        }
        per_area_ = 1 / static_cast<double>(edges_[0].first + edges_[1].first + edges_[2].first);
    }

    /// How much of a corner each pixel has, times `weight`.
    HWY_INLINE Slope share_of(std::size_t corner, float weight) const {
        const Edge& edge = edges_[corner];
        const auto scale = static_cast<float>(per_area_) * weight;
        return {static_cast<float>(edge.first) * scale,
                static_cast<float>(edge.per_x) * (scale * (1 << subpixel_bits)),
                static_cast<float>(edge.per_y) * (scale * (1 << subpixel_bits))};
    }

    /// In doubles, since the corners of a floor differ by far more than what lies on it does.
    HWY_INLINE Slope nearness() const {
        const double second = (double{nearnesses[1]} - nearnesses[0]) * per_area_;
        const double third = (double{nearnesses[2]} - nearnesses[0]) * per_area_;
        const auto sum = [&](auto Edge::* part) {
            return static_cast<double>(edges_[1].*part) * second +
                   static_cast<double>(edges_[2].*part) * third;
        };
        return {static_cast<float>(nearnesses[0] + sum(&Edge::first)),
                static_cast<float>(sum(&Edge::per_x) * (1 << subpixel_bits)),
                static_cast<float>(sum(&Edge::per_y) * (1 << subpixel_bits))};
    }

    /// Calls `visit(Block)` on each block with a pixel inside. Those may lie beside or below the
    /// area, where a band has only its margins.
    template <class Visit> HWY_INLINE void scan(int band_top, Visit&& visit) const {
        const int rows = bounds_.bottom - bounds_.top;
        std::array<std::int64_t, 3> insides{};
        std::array<std::int64_t, 3> gains{}; // The most that each grows within a column.
#pragma GCC unroll 3
        for (std::size_t index = 0; index < 3; ++index) {
            const Edge& edge = edges_[index];
            // A centre on an edge belongs to the triangle to its right or, if it is level, below.
            const int shy = (edge.per_x != 0 ? edge.per_x : edge.per_y) > 0 ? 0 : 1;
            insides[index] = (edge.first - shy) >> subpixel_bits;
            gains[index] = max(edge.per_x, 0) * (block_width - 1) + max(edge.per_y, 0) * (rows - 1);
        }
        const auto offsets = [&](const Edge& edge) HWY_ATTR {
            return hn::Add(hn::Mul(lane_columns(), hn::Set(int_tag, edge.per_x)),
                           hn::Mul(lane_rows(), hn::Set(int_tag, edge.per_y)));
        };
        const std::array steps{offsets(edges_[0]), offsets(edges_[1]), offsets(edges_[2])};
        Floats x = hn::ConvertTo(float_tag, lane_columns());
        for (int left = origin.x; left < bounds_.right; left += block_width) {
            if (((insides[0] + gains[0]) | (insides[1] + gains[1]) | (insides[2] + gains[2])) >=
                0) {
                // Far inside an edge, only the sign matters, and no column can change it.
                const auto start = [&](std::size_t index) HWY_ATTR {
                    const auto inside =
                        static_cast<int>(min<std::int64_t>(insides[index], 1 << 30));
                    return hn::Add(steps[index], hn::Set(int_tag, inside));
                };
                scan_column({start(0), start(1), start(2)},
                            left / block_width * column_size + (origin.y - band_top) * block_width,
                            x, visit);
            }
#pragma GCC unroll 3
            for (std::size_t index = 0; index < 3; ++index)
                insides[index] += edges_[index].per_x * block_width;
            x = hn::Add(x, floats(block_width));
        }
    }

    Int2 origin; ///< The first pixel that is scanned.
    std::array<float, 3> nearnesses{};

private:
    /// Twice the area between a pixel's centre and the side opposite one corner.
    struct Edge {
        std::int64_t first;
        std::int32_t per_x; ///< For each step of the grid.
        std::int32_t per_y;
    };

    template <class Visit>
    HWY_INLINE void scan_column(std::array<Ints, 3> insides, int index, Floats x,
                                Visit& visit) const {
        Floats y = hn::ConvertTo(float_tag, lane_rows());
        for (int top = bounds_.top; top < bounds_.bottom; top += block_rows()) {
            const auto covered =
                hn::Not(hn::IsNegative(hn::Or3(insides[0], insides[1], insides[2])));
            if (!hn::AllFalse(int_tag, covered))
                visit(Block{index, x, y, hn::RebindMask(float_tag, covered)});
#pragma GCC unroll 3
            for (std::size_t edge = 0; edge < 3; ++edge)
                insides[edge] =
                    hn::Add(insides[edge], hn::Set(int_tag, edges_[edge].per_y * block_rows()));
            y = hn::Add(y, floats(static_cast<float>(block_rows())));
            index += lane_count();
        }
    }

    PixelRect bounds_;
    std::array<Edge, 3> edges_{};
    double per_area_;
};

} // namespace retick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
