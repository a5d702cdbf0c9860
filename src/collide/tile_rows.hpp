// A quick look at the few cells round a short move.
#pragma once

#include "collide/search.hpp"
#include "collide/terrain.hpp"

namespace retick::detail {

/// Which of the cells under an area have shapes, a bit for each column from the left.
struct TileRows {
    static constexpr int most_rows = 4;
    static constexpr int most_columns = 8;

    bool known = false; ///< False if the cells are too many, or not all in the grid.
    Int2 first{};
    Int2 span{};               ///< From the first cell to the last.
    Lanes inner;               ///< The high edges of the first cell, and the low edges of the last.
    unsigned shaped_above = 0; ///< In any row but the last.
    unsigned shaped_below = 0; ///< In the last.
    unsigned solid_below = 0;

    HWY_INLINE TileRows(const TileLayer& layer, Lanes area) {
        const TileGrid& grid = layer.tiles;
        const auto pair = [](Int2 numbers) {
            return hn::Dup128VecFromValues(four_whole, numbers.x, numbers.y, numbers.x, numbers.y);
        };
        const Lanes exact = hn::Div(hn::Sub(area, twice(layer.pos)), twice(layer.cell));
        const Lanes bounded =
            hn::Min(hn::Max(exact, hn::Set(four, -0x1p25f)), hn::Set(four, 0x1p25f));
        const auto cut = hn::ConvertInRangeTo(
            four_whole, hn::IfThenElse(hn::IsNaN(exact), hn::Set(four, 0x1p25f), bounded));
        const auto cells = hn::Add(
            cut,
            hn::VecFromMask(four_whole,
                            hn::RebindMask(four_whole, hn::Gt(hn::ConvertTo(four, cut), exact))));
        inner = hn::Add(
            twice(layer.pos),
            hn::Mul(hn::Add(hn::ConvertTo(four, cells), lanes(1, 1, 0, 0)), twice(layer.cell)));

        const auto within = hn::Sub(cells, pair(grid.first_));
        std::array<std::int32_t, 4> at; // NOLINT(*-member-init): set below
        hn::StoreU(within, four_whole, at.data());
        first = {at[0] + grid.first_.x, at[1] + grid.first_.y};
        span = {at[2] - at[0], at[3] - at[1]};
        const auto outside =
            hn::Or(within, hn::Sub(hn::Sub(pair(grid.size_), hn::Set(four_whole, 1)),
                                   within)); // Negative if so.
        known = hn::BitsFromMask(four_whole, hn::IsNegative(outside)) == 0 &&
                (static_cast<unsigned>(span.x) / most_columns |
                 static_cast<unsigned>(span.y) / most_rows) == 0;
        if (known) read(grid, static_cast<unsigned>(at[0]), static_cast<unsigned>(at[1]));
    }

private:
    HWY_INLINE void read(const TileGrid& grid, unsigned left, unsigned top) {
        constexpr unsigned side = TileGrid::chunk_side;
        const unsigned bottom = top + static_cast<unsigned>(span.y);
        const unsigned columns = (2u << span.x) - 1;
        if ((left + static_cast<unsigned>(span.x)) / side != left / side ||
            bottom / side != top / side) [[unlikely]] {
            const auto [above, shaped, solid] = across_chunks(grid, first, span);
            shaped_above = above;
            shaped_below = shaped;
            solid_below = solid;
            return;
        }
        const TileGrid::Chunk& chunk =
            *grid.table_->chunks[top / side * grid.chunks_across_ + left / side];
#pragma GCC unroll 3
        for (unsigned row = 0; row < most_rows - 1; ++row)
            shaped_above |=
                chunk.shaped[(top + row) % side] & (0u - static_cast<unsigned>(top + row < bottom));
        shaped_above = shaped_above >> left % side & columns;
        shaped_below = chunk.shaped[bottom % side] >> left % side & columns;
        solid_below = chunk.solid[bottom % side] >> left % side & columns;
    }

    HWY_NOINLINE static std::array<unsigned, 3> across_chunks(const TileGrid& grid, Int2 first,
                                                              Int2 span) {
        std::array<unsigned, 3> bits{};
        for (int x = 0; x <= span.x; ++x) {
            for (int y = 0; y <= span.y; ++y) {
                const TileShape shape = grid[{first.x + x, first.y + y}].shape;
                bits[y < span.y ? 0 : 1] |= static_cast<unsigned>(shape != TileShape::none) << x;
                bits[2] |= static_cast<unsigned>(y == span.y && shape == TileShape::solid) << x;
            }
        }
        return bits;
    }
};

} // namespace retick::detail
