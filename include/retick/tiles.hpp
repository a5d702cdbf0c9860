// Worlds made of cells. An entity collides as one by having a `Tilemap` as a field.
#pragma once

#include <retick/asset.hpp>
#include <retick/body.hpp>

#include <array>
#include <memory>
#include <string>

namespace retick {
namespace detail {
struct GridChunks;
struct TileRows;
} // namespace detail

/// How a cell collides. Slopes rise to the right, and flipping gives the rest.
enum class TileShape : std::uint8_t {
    none,
    solid,
    one_way,     ///< Holds what lands on its top, and stops nothing else.
    slope,       ///< From the bottom left corner to the top right.
    gentle_low,  ///< From the bottom left corner to half way up.
    gentle_high, ///< From half way up to the top right corner.
    custom,      ///< The shapes drawn on the tile in the map's editor.
};

/// What is in a cell. A default one is empty.
struct Tile {
    // The bits of `flips`. The transposition comes first.
    static constexpr std::uint8_t flip_x = 1;
    static constexpr std::uint8_t flip_y = 2;
    static constexpr std::uint8_t transpose = 4;  ///< On a hexagonal map, a turn of 60 degrees.
    static constexpr std::uint8_t third_turn = 8; ///< Only on a hexagonal map.

    std::uint16_t id = 0; ///< Which picture, from 1. In an int grid, the value.
    TileShape shape = TileShape::none;
    std::uint8_t flips = 0;

    friend constexpr bool operator==(Tile, Tile) = default;
};

/// A rectangle of tiles. Copies share their memory until they differ, so a snapshot costs nothing
/// for the tiles that have not changed.
class TileGrid {
public:
    static constexpr int chunk_side = 32;
    static constexpr int max_side = 32768;

    TileGrid() = default;
    /// Empty cells, from `first` on. Throws if a side is negative or over `max_side`.
    explicit TileGrid(Int2 size, Int2 first = {});

    Int2 first() const { return first_; }
    Int2 size() const { return size_; }

    /// Whether the grid has this cell.
    bool contains(Int2 cell) const {
        return static_cast<unsigned>(cell.x) - static_cast<unsigned>(first_.x) <
                   static_cast<unsigned>(size_.x) &&
               static_cast<unsigned>(cell.y) - static_cast<unsigned>(first_.y) <
                   static_cast<unsigned>(size_.y);
    }

    /// Empty outside the grid.
    Tile operator[](Int2 cell) const {
        if (!contains(cell)) return {};
        const auto [chunk, index] = locate(cell);
        return table_->chunks[chunk]->tiles[index];
    }

    /// Throws outside the grid.
    void set(Int2 cell, Tile tile);

    /// Sets the cells of a rectangle, as far as they are in the grid.
    void fill(Int2 corner, Int2 size, Tile tile);

    /// A digest of the contents. It is worked out again only for the parts that changed.
    std::uint64_t hash() const;

private:
    friend struct detail::GridChunks;
    friend struct detail::TileRows;

    struct Chunk {
        // A bit for each cell that has a shape, and for each whose shape is `solid`.
        std::array<std::uint32_t, chunk_side> shaped{};
        std::array<std::uint32_t, chunk_side> solid{};
        std::array<Tile, std::size_t{chunk_side} * chunk_side> tiles{};
        mutable std::uint64_t hash = 0; // Zero until it is asked for.
    };

    struct Table {
        std::vector<std::shared_ptr<Chunk>> chunks;
        mutable std::uint64_t hash = 0;
    };

    std::pair<std::size_t, std::size_t> locate(Int2 cell) const {
        const auto x = static_cast<unsigned>(cell.x - first_.x);
        const auto y = static_cast<unsigned>(cell.y - first_.y);
        return {y / chunk_side * chunks_across_ + x / chunk_side,
                y % chunk_side * chunk_side + x % chunk_side};
    }

    Int2 first_;
    Int2 size_;
    unsigned chunks_across_ = 0;
    std::shared_ptr<Table> table_;
};

/// A grid at a place in the world.
struct TileLayer {
    std::string name{};
    TileGrid tiles{};
    Vec2 cell{16, 16}; ///< The size of one.
    Vec2 pos{};        ///< The top left corner of cell (0, 0).
    Layers layer = 1;  ///< The collision layers that its tiles are on.
    bool visible = true;

    /// The cell that holds a point.
    Int2 cell_at(Vec2 point) const {
        return {to_int((point.x - pos.x) / cell.x), to_int((point.y - pos.y) / cell.y)};
    }

    /// The area of a cell.
    Rect rect(Int2 at) const {
        const Vec2 corner = pos + Vec2(at) * cell;
        return {corner.x, corner.y, cell.x, cell.y};
    }
};

/// A level's tiles, from `World::load` or made in code.
struct Tilemap {
    /// The map that it was loaded from. For one made in code, an image of the tiles side by side,
    /// each the size of a cell and numbered from 1, or nothing.
    Asset source{};
    /// A loaded map has one for each of its layers, in order, even for those with no grid.
    std::vector<TileLayer> layers{};
    Rect bounds{};

    /// The layer with this name, in any letter case. Throws if there is none.
    TileLayer& operator[](std::string_view name);
    const TileLayer& operator[](std::string_view name) const;
};

/// Something placed in a map's editor.
struct MapObject {
    std::string name;
    std::string kind;         ///< Its class.
    Rect area;                ///< Empty for a point.
    std::vector<Vec2> points; ///< Of a polygon or polyline.
};

} // namespace retick
