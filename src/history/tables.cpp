#include "history/tables.hpp"

#include <retick/text.hpp>

#include <algorithm>

namespace retick::detail {

/// A grid by its chunks, which is how it is stored and shared.
struct GridChunks {
    using Tiles = decltype(TileGrid::Chunk::tiles);
    static constexpr int side = TileGrid::chunk_side;
    static constexpr std::size_t chunk_bytes = sizeof(TileGrid::Chunk);
    static constexpr std::size_t link_bytes = 16; // A shared pointer, where those are largest.

    static std::size_t count(const TileGrid& grid) {
        return grid.table_ ? grid.table_->chunks.size() : 0;
    }

    static void write(ByteWriter& out, const TileGrid& grid) {
        out.fixed(grid.first());
        out.fixed(grid.size());
        const TileGrid::Chunk* blank = nullptr; // Untouched chunks are all one.
        std::size_t next = 0;
        for (std::size_t index = 0; index < count(grid); ++index) {
            const TileGrid::Chunk* chunk = grid.table_->chunks[index].get();
            if (chunk == blank || chunk->tiles == Tiles{}) {
                blank = chunk;
                continue;
            }
            out.varint(index + 1 - next);
            out.fixed(chunk->tiles);
            next = index + 1;
        }
        out.varint(0);
    }

    static TileGrid read(ByteReader& in, Allowance& allowance) {
        const auto first = in.fixed<Int2>();
        TileGrid grid(in.fixed<Int2>(), first);
        allowance.take(1, count(grid) * link_bytes + chunk_bytes);
        for (std::size_t next = 0; const std::size_t gap = in.count(count(grid) - next);) {
            allowance.take(1, chunk_bytes);
            next += gap;
            const Int2 corner{first.x + static_cast<int>((next - 1) % grid.chunks_across_) * side,
                              first.y + static_cast<int>((next - 1) / grid.chunks_across_) * side};
            for (int index = 0; index < side * side; ++index) {
                const auto tile = in.fixed<Tile>();
                if (tile.shape > TileShape::custom)
                    throw Error("it is damaged (a tile has an impossible shape)");
                if (tile != Tile{})
                    grid.set({corner.x + index % side, corner.y + index / side}, tile);
            }
        }
        return grid;
    }

    static std::size_t bytes_beyond(const TileGrid& grid, const TileGrid& other) {
        if (grid.table_ == other.table_) return 0;
        std::size_t bytes = count(grid) * link_bytes;
        const TileGrid::Chunk* last = nullptr;
        for (std::size_t index = 0; index < count(grid); ++index) {
            const auto& chunk = grid.table_->chunks[index];
            const bool shared = index < count(other) && chunk == other.table_->chunks[index];
            if (!shared && chunk.get() != last) bytes += chunk_bytes;
            last = chunk.get();
        }
        return bytes;
    }
};

void Allowance::take(std::uint64_t count, std::uint64_t size) {
    taken_ += count * size;
    if (taken_ > max_loaded_size)
        throw Error("its world would take more memory than the limit of 1 GiB");
}

std::string_view Tables::asset_name(std::uint32_t number) const {
    if (number > assets.size()) throw Error("it is damaged (an asset's name is missing)");
    return number == 0 ? "" : assets[number - 1].name;
}

const TileGrid& Tables::grid(std::uint32_t number) const {
    if (number >= grids.size()) throw Error("it is damaged (a grid is missing)");
    return grids[number];
}

void Tables::write(ByteWriter& out) const {
    out.varint(assets.size());
    for (const Named& asset : assets) out.string(asset.name);
    out.varint(grids.size());
    for (const TileGrid& grid : grids) GridChunks::write(out, grid);
}

Tables Tables::read(ByteReader& in) {
    constexpr std::size_t max_name = 4096;
    Allowance allowance;
    Tables tables;
    const std::size_t assets = in.count(in.left());
    allowance.take(assets, sizeof(Named));
    while (tables.assets.size() < assets) tables.assets.push_back({in.raw(in.count(max_name))});
    for (std::size_t left = in.count(in.left()); left > 0; --left)
        tables.grids.push_back(GridChunks::read(in, allowance));
    return tables;
}

bool Tables::same_as(const Tables& other) const {
    const auto contents = [](const TileGrid& grid) {
        return std::tuple(grid.first(), grid.size(), grid.hash());
    };
    return std::ranges::equal(assets, other.assets, {}, &Named::asset, &Named::asset) &&
           std::ranges::equal(grids, other.grids, {}, contents, contents);
}

std::size_t Tables::bytes_beyond(const Tables& other) const {
    std::size_t bytes =
        sizeof(Tables) + assets.capacity() * sizeof(Named) + grids.capacity() * sizeof(TileGrid);
    for (std::size_t index = 0; index < grids.size(); ++index)
        bytes += GridChunks::bytes_beyond(
            grids[index], index < other.grids.size() ? other.grids[index] : TileGrid{});
    return bytes;
}

} // namespace retick::detail
