// Pictures of glyphs, at the sizes that recent frames drew them.
#pragma once

#include "draw/outline.hpp"

#include <unordered_map>

namespace retick::detail {

/// A glyph, or a part of a large one, at one size.
struct GlyphPiece {
    /// Larger glyphs are cut up, so that only what is in view costs anything.
    static constexpr int max_side = 256;

    const Font::Glyph* glyph = nullptr;
    float scale = 1;  ///< Pixels to a unit of the font.
    float shift = 0;  ///< How far the glyph's origin is to the right of a pixel's corner.
    PixelRect area{}; ///< From that corner.

    friend bool operator==(const GlyphPiece&, const GlyphPiece&) = default;
};

class GlyphCache {
public:
    /// May forget glyphs. Returns a number that changes when it has.
    std::uint64_t begin_frame();

    /// White on transparent. It lasts at least until the next `begin_frame`.
    Texture texture(const GlyphPiece& piece);

private:
    struct Hash {
        std::size_t operator()(const GlyphPiece& piece) const;
    };

    /// Unlike any other, since one renderer can outlive several stages and their textures.
    static std::uint64_t new_epoch();

    Pixel* allocate(std::size_t count);

    std::unordered_map<GlyphPiece, Texture, Hash> textures_;
    std::vector<std::vector<Pixel>> blocks_; // Their pixels never move, and are reused.
    std::size_t used_ = 0;                   // Pixels, counting through the blocks in order.
    std::uint64_t epoch_ = new_epoch();
    OutlineFiller filler_;
};

} // namespace retick::detail
