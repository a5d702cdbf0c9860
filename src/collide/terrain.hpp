// The tiles of every `Tilemap` in the world, as obstacles. They are read straight from the state,
// so an edit takes effect at once.
#pragma once

#include "assets/pack.hpp"
#include "collide/obstacles.hpp"

#include <retick/detail/store.hpp>

namespace retick::detail {

/// The cells from `first` to `last`, both included.
struct CellRange {
    Int2 first;
    Int2 last;
};

/// One layer of one entity's tilemap.
struct Ground {
    const Tilemap* map;
    const TileLayer* layer;
    int index; ///< Of the layer.
    std::uint32_t slot;
};

class Terrain {
public:
    /// The `BodyKey::part` of a tile, which no body has.
    static constexpr std::uint32_t tile_part = 256;

    Terrain(const Store& store, const Pack& pack);

    /// Whether any of the game's kinds has a tilemap.
    bool possible() const { return !fields_.empty(); }

    /// Calls `visit(ground)` on each layer that is on one of `mask`'s collision layers.
    template <class Visit> void each(Layers mask, Visit&& visit) const {
        for (const auto& [pool, offset] : fields_) {
            for (std::uint32_t index = 0; index < pool->size(); ++index) {
                if (pool->removed(index)) continue;
                const auto& map = *reinterpret_cast<const Tilemap*>(pool->at(index) + offset);
                int number = 0;
                for (const TileLayer& layer : map.layers) {
                    if ((layer.layer & mask) != 0)
                        visit(Ground{&map, &layer, number, pool->slot(index)});
                    ++number;
                }
            }
        }
    }

    /// Adds the tiles that overlap `area`, in a fixed order.
    void collect(const Box& area, Layers mask, Obstacles& found) const;

    /// Adds the shapes of one cell.
    void add_cell(const Ground& ground, Int2 cell, Obstacles& found) const;

    /// How many cells past its own a tile's shape can reach.
    int overhang(const Ground& ground) const {
        return ground.map->source ? overhang_of(ground.map->source, ground.layer->cell) : 0;
    }

private:
    const Map* map_of(Asset source) const;
    int overhang_of(Asset source, Vec2 cell) const;

    const Pack& pack_;
    std::vector<std::pair<const Pool*, std::size_t>> fields_;
    // Facts of the last map that was asked about.
    mutable std::uint64_t recent_id_ = 0;
    mutable const Map* recent_map_ = nullptr;
    mutable Box recent_extent_{};
};

/// The edges of a cell. Neighbours get the very same numbers for the edge they share.
inline Box cell_box(const TileLayer& layer, Int2 cell) {
    return {layer.pos + Vec2(cell) * layer.cell,
            layer.pos + Vec2{cell.x + 1, cell.y + 1} * layer.cell};
}

} // namespace retick::detail
