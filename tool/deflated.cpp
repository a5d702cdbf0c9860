#include "deflated.hpp"

#include "host/desktop/sdl.hpp"

#define ZLIB_CONST
#include <zlib.h>

namespace retick::detail {

Deflated Deflated::of(BytesView bytes) {
    constexpr int no_header = -MAX_WBITS;
    constexpr int usual_memory_level = 8;
    constexpr std::size_t flush_bytes = 16;
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    z_stream stream{};
    const int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, no_header,
                                    usual_memory_level, Z_DEFAULT_STRATEGY);
    const Owned<z_stream, deflateEnd> closer(&stream);
    Bytes blocks(deflateBound(&stream, bytes.size()) + flush_bytes, '\0');
    stream.next_in = data;
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(blocks.data());
    stream.avail_out = static_cast<uInt>(blocks.size());
    if (status != Z_OK || deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_out == 0)
        throw Error("there is not enough memory to compress it");
    blocks.resize(stream.total_out);
    blocks.shrink_to_fit();
    return {std::move(blocks), bytes.size(),
            bytes.empty() ? 1 : static_cast<std::uint32_t>(adler32_z(1, data, bytes.size()))};
}

void Deflated::append(const Deflated& next) {
    blocks += next.blocks;
    size += next.size;
    checksum = static_cast<std::uint32_t>(
        adler32_combine(checksum, next.checksum, static_cast<z_off_t>(next.size)));
}

Bytes Deflated::zlib_stream() const {
    constexpr BytesView header = "\x78\x9c";
    constexpr BytesView empty_last_block("\x03\x00", 2);
    ByteWriter out;
    out.raw(header);
    out.raw(blocks);
    out.raw(empty_last_block);
    out.fixed(SDL_Swap32(checksum));
    return out.take();
}

} // namespace retick::detail
