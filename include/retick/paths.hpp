// Finding the way over a tile layer seen from above. A cell is open if its shape is `none`. Ways go
// to any of a cell's eight neighbours, but never cut a corner, so a body up to a cell wide fits.
#pragma once

#include <retick/tiles.hpp>

namespace retick {

/// A shortest way, as the centres of its cells after the first, and with `to` in place of the last.
/// It is empty if there is none, or none was found after looking at `effort` cells.
std::vector<Vec2> find_path(const TileLayer& layer, Vec2 from, Vec2 to, int effort = 100000);

/// The way to one goal from every cell near it, for when many are heading there.
struct FlowField {
    Vec2 goal{};
    Int2 corner{}; ///< From here on the fields are its own state.
    int side = 0;
    std::vector<std::uint8_t> ways{};

    /// Works out the ways within `reach` cells of `target` along each axis. At most 2048.
    void build(const TileLayer& layer, Vec2 target, int reach);

    /// The direction to go from a place. Zero if it is out of reach or cut off.
    Vec2 way(const TileLayer& layer, Vec2 from) const;
};

} // namespace retick
