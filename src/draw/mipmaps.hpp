// Textures that are seen in perspective, each at a series of halved sizes.
#pragma once

#include "draw/draw_list.hpp"

#include <bit>

namespace retick::detail {

/// One frame of a sprite. If its empty margin was trimmed, the texture is smaller than the frame.
struct SpriteFrame {
    Texture texture;
    Int2 offset;
    Int2 size;
};

class Mipmaps {
public:
    /// A texel is solid from this value up: when it is more than half opaque.
    static constexpr Pixel least_solid = 0x80000000;

    struct Level {
        std::uint32_t first;
        Int2 size;
    };

    /// First-person views take straight texels, since there each is either solid or a hole.
    enum class Alpha : std::uint8_t { straight, premultiplied };

    Mipmaps(const SpriteFrame& frame, Alpha alpha);

    const Pixel* texels() const { return texels_.data(); }
    const Level& level(std::size_t index) const { return levels_[index]; }
    std::size_t level_count() const { return levels_.size(); }
    Vec2 size() const { return Vec2(levels_.front().size); }
    bool has_holes() const { return has_holes_; }

    /// Whether too much of it is half clear for that to be only the soft edge of a shape.
    bool translucent() const { return translucent_; }

    /// The level for a pixel that spans `facing` texels one way, and `receding` the way that
    /// perspective squeezes. The second counts for half, or all that is seen aslant would blur.
    std::uint8_t level_for(float facing, float receding) const {
        constexpr float to_nearest = 1.4f; // Half way between two levels, as a ratio.
        const int texels = to_int(max(facing, receding / 2) * to_nearest);
        const auto halvings = std::bit_width(static_cast<unsigned>(max(texels, 1)) / 2);
        return static_cast<std::uint8_t>(min<std::size_t>(halvings, levels_.size() - 1));
    }

private:
    std::vector<Pixel> texels_;
    std::vector<Level> levels_;
    bool has_holes_ = false;
    bool translucent_ = false;
};

} // namespace retick::detail
