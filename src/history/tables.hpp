// The assets and grids that stored values refer to by number, so that each is stored once.
#pragma once

#include "assets/bytes.hpp"

#include <retick/tiles.hpp>

namespace retick::detail {

/// Loading one file may take no more memory than this for entities, lists and grids.
inline constexpr std::uint64_t max_loaded_size = std::uint64_t{1} << 30;

/// Counts the memory that a file asks for, before it is allocated.
class Allowance {
public:
    /// Throws once the total passes `max_loaded_size`.
    void take(std::uint64_t count, std::uint64_t size);

private:
    std::uint64_t taken_ = 0;
};

struct Tables {
    struct Named {
        std::string_view name;
        Asset asset{}; ///< Null when it was read from a file, and has yet to be looked up.
    };

    std::vector<Named> assets{}; ///< Numbered from 1, since 0 is no asset.
    std::vector<TileGrid> grids{};

    // These throw on a number that is not in the table.
    std::string_view asset_name(std::uint32_t number) const;
    const TileGrid& grid(std::uint32_t number) const;

    void write(ByteWriter& out) const;
    static Tables read(ByteReader& in);

    /// Whether they hold the same assets and tiles.
    bool same_as(const Tables& other) const;

    /// The memory that these take, apart from the tiles that they share with `other`.
    std::size_t bytes_beyond(const Tables& other) const;
};

} // namespace retick::detail
