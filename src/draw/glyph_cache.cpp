#include "draw/glyph_cache.hpp"

#include <retick/text.hpp>

#include <atomic>

namespace retick::detail {
namespace {

constexpr std::size_t block_pixels = std::size_t{4} * GlyphPiece::max_side * GlyphPiece::max_side;

// Past either of these, the next frame starts afresh. Forgetting all at once is enough, as only
// text whose size keeps changing gets there, and it had no use for the old glyphs.
constexpr std::size_t kept_pixels = 16 * block_pixels; // 16 MiB.
constexpr std::size_t kept_pieces = 1 << 16;

/// Nothing can be forgotten within a frame. This covers a 4K screen several times over.
constexpr std::size_t max_blocks = 256;

} // namespace

std::size_t GlyphCache::Hash::operator()(const GlyphPiece& piece) const {
    std::size_t hash = std::hash<const void*>{}(piece.glyph);
    for (const int part : {std::bit_cast<int>(piece.scale), to_int(piece.shift * 16),
                           piece.area.left, piece.area.top})
        hash = hash * 1000003 + static_cast<unsigned>(part);
    return hash;
}

std::uint64_t GlyphCache::new_epoch() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

std::uint64_t GlyphCache::begin_frame() {
    if (used_ > kept_pixels || textures_.size() > kept_pieces) {
        textures_.clear();
        used_ = 0;
        epoch_ = new_epoch();
    }
    return epoch_;
}

Texture GlyphCache::texture(const GlyphPiece& piece) {
    if (const auto known = textures_.find(piece); known != textures_.end()) return known->second;
    // Each is an image of its own, so that no image changes once a renderer has seen it.
    const Int2 size = piece.area.size();
    Pixel* pixels = allocate(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    filler_.fill(piece.glyph->outline, Vec2{piece.shift, 0} - Vec2{piece.area.left, piece.area.top},
                 piece.scale, size, pixels);
    return textures_[piece] = Texture::of({pixels, size});
}

Pixel* GlyphCache::allocate(std::size_t count) {
    if (const std::size_t room = block_pixels - used_ % block_pixels; count > room) used_ += room;
    const std::size_t block = used_ / block_pixels;
    if (block == max_blocks)
        throw Error(join("one frame's text needs over ", max_blocks,
                         " MiB of glyphs: draw it at fewer sizes"));
    if (block == blocks_.size()) blocks_.emplace_back(block_pixels);
    Pixel* pixels = &blocks_[block][used_ % block_pixels];
    used_ += count;
    return pixels;
}

} // namespace retick::detail
