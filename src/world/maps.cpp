#include "world/maps.hpp"

#include "assets/spelling.hpp"

namespace retick::detail {

Tilemap tilemap_of(const Pack& pack, Asset asset) {
    const Map& map = pack.map(asset);
    Tilemap tilemap{.source = asset, .bounds = map.bounds};
    for (const Map::Layer& layer : map.layers) {
        TileGrid tiles(layer.cells.size(), {layer.cells.left, layer.cells.top});
        bool collides = false;
        for (const Map::Chunk& chunk : layer.chunks) {
            for (int index = 0; index < std::ssize(chunk.tiles); ++index) {
                const Tile tile = chunk.tiles[static_cast<std::size_t>(index)];
                if (tile == Tile{}) continue;
                tiles.set({chunk.first.x + index % TileGrid::chunk_side,
                           chunk.first.y + index / TileGrid::chunk_side},
                          tile);
                collides = collides || tile.shape != TileShape::none;
            }
        }
        // A layer that is only scenery costs a move nothing.
        collides = collides && map.layout.orientation == Map::Layout::Orientation::orthogonal;
        tilemap.layers.push_back({layer.name, std::move(tiles), layer.cell, layer.offset,
                                  collides ? 1u : 0u, layer.visible});
    }
    return tilemap;
}

const Kind* kind_named(const GameDefinition& game, std::string_view name) {
    for (const Kind& kind : game.kinds)
        if (same_letters(type_name(kind.type->signature), name)) return &kind;
    return nullptr;
}

} // namespace retick::detail
