// A quick look at the few cells round a short move.
#pragma once

#include "collide/search.hpp"
#include "collide/terrain.hpp"

namespace retick::detail {

/// Which of some cells have shapes, a bit for each column from the left.
struct TileRows {
    static constexpr int most_rows = 4;
    static constexpr int most_columns = 8;

    unsigned shaped_above = 0; ///< In any row but the last.
    unsigned shaped_below = 0; ///< In the last.
    unsigned solid_below = 0;

    /// For a `small_range`.
    HWY_INLINE TileRows(const TileGrid& grid, Int2 first, Int2 last) {
        constexpr int side = TileGrid::chunk_side;
        const auto [chunk, index] = grid.locate(first);
        const auto column = static_cast<int>(index % side);
        const auto top = static_cast<int>(index / side);
        const int bottom = top + last.y - first.y;
        if (max(column + last.x - first.x, bottom) >= side) [[unlikely]] {
            *this = across_chunks(grid, first, last);
            return;
        }
        const TileGrid::Chunk& cells = *grid.table_->chunks[chunk];
        const unsigned columns = (2u << (last.x - first.x)) - 1;
#pragma GCC unroll 3
        for (int row = 0; row < most_rows - 1; ++row)
            shaped_above |=
                cells.shaped[min(top + row, bottom)] * static_cast<unsigned>(top + row < bottom);
        shaped_above = shaped_above >> column & columns;
        shaped_below = cells.shaped[bottom] >> column & columns;
        solid_below = cells.solid[bottom] >> column & columns;
    }

private:
    TileRows() = default;

    HWY_NOINLINE static TileRows across_chunks(const TileGrid& grid, Int2 first, Int2 last) {
        TileRows rows;
        for (int x = first.x; x <= last.x; ++x) {
            const auto bit = [&](bool condition) {
                return static_cast<unsigned>(condition) << (x - first.x);
            };
            for (int y = first.y; y < last.y; ++y)
                rows.shaped_above |= bit(grid[{x, y}].shape != TileShape::none);
            rows.shaped_below |= bit(grid[{x, last.y}].shape != TileShape::none);
            rows.solid_below |= bit(grid[{x, last.y}].shape == TileShape::solid);
        }
        return rows;
    }
};

/// The cells under an area, if they are all in the grid and few enough for `TileRows`.
HWY_INLINE std::optional<CellRange> small_range(const TileLayer& layer, Lanes area) {
    const Lanes exact = hn::Div(hn::Sub(area, twice(layer.pos)), twice(layer.cell));
    if (!hn::AllTrue(four, hn::Lt(hn::Abs(exact), hn::Set(four, 0x1p24f)))) return {};
    const auto cut = hn::ConvertInRangeTo(four_whole, exact);
    const auto too_high = hn::RebindMask(four_whole, hn::Gt(hn::ConvertTo(four, cut), exact));
    std::array<std::int32_t, 4> numbers; // NOLINT(*-member-init): set below
    hn::StoreU(hn::Add(cut, hn::VecFromMask(four_whole, too_high)), four_whole, numbers.data());
    const auto cells = std::bit_cast<CellRange>(numbers);
    const bool small =
        static_cast<unsigned>(cells.last.x - cells.first.x) < TileRows::most_columns &&
        static_cast<unsigned>(cells.last.y - cells.first.y) < TileRows::most_rows;
    if (!small || !layer.tiles.contains(cells.first) || !layer.tiles.contains(cells.last))
        return {};
    return cells;
}

} // namespace retick::detail
