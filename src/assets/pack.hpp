// A game's assets in one block of memory, ready to use. docs/formats.md gives the layout.
#pragma once

#include "assets/bytes.hpp"

#include <retick/asset.hpp>
#include <retick/geometry.hpp>

#include <span>
#include <vector>

namespace retick::detail {

enum class AssetType : std::uint8_t { image, count };

/// One imported asset, as it goes into a pack.
struct PackEntry {
    std::string name;
    AssetType type;
    Bytes data;
};

/// Premultiplied 0xAARRGGBB pixels, row by row.
struct Image {
    /// Texture coordinates are 16.16 fixed point, and must not overflow when stepping past an edge.
    static constexpr int max_side = 16384;

    const std::uint32_t* pixels = nullptr;
    Int2 size{};
};

Bytes encode_image(Image image);
Bytes encode_pack(std::span<const PackEntry> entries);

class Pack {
public:
    Pack() = default;
    /// Throws if the bytes are not a whole pack.
    explicit Pack(Bytes bytes);
    Pack(const Pack&) = delete;
    Pack& operator=(const Pack&) = delete;

    /// Changes whenever any asset does. Zero for a game with none.
    std::uint64_t hash() const { return hash_; }

    // An unknown name throws, with the nearest match.
    Asset find(std::string_view name) const;
    Image image(Asset asset) const;

private:
    struct Item {
        std::uint64_t id;
        std::string name;
        AssetType type;
        BytesView data;
    };

    const Item& item(std::uint64_t id, std::string_view name) const;

    Bytes bytes_;
    std::vector<Item> items_; // By id.
    std::uint64_t hash_ = 0;
};

} // namespace retick::detail
