// Values to bytes, as a `Schema` describes them: no padding, and the same on every platform.
#pragma once

#include "history/tables.hpp"

#include <map>

namespace retick::detail {

class ValueWriter {
public:
    /// Throws if the value nests too deep.
    void write(ByteWriter& out, const Type& type, const std::byte* value, int depth = 0);

    /// What the values so far refer to.
    Tables tables;

private:
    std::uint32_t number_of(Asset asset);
    std::uint32_t number_of(const TileGrid& grid);

    std::map<std::uint64_t, std::uint32_t> assets_;
    std::map<std::uint64_t, std::uint32_t> grids_;
};

} // namespace retick::detail
