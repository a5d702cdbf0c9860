// Compression in parts that can be joined, so that a part which has not changed is not redone.
#pragma once

#include "assets/bytes.hpp"

namespace retick::detail {

/// Deflate blocks that end on a byte and refer to nothing before them.
struct Deflated {
    Bytes blocks{};
    std::uint64_t size = 0;     ///< Before compression.
    std::uint32_t checksum = 1; ///< Adler-32, as zlib wants it.

    static Deflated of(BytesView bytes);

    void append(const Deflated& next);

    /// What `decompress` reads.
    Bytes zlib_stream() const;
};

} // namespace retick::detail
