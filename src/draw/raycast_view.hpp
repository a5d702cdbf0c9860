// One call of `Canvas::raycast`, kept until its pass ends and all the billboards are known.
#pragma once

#include "draw/mipmaps.hpp"

#include <retick/raycast.hpp>
#include <retick/tiles.hpp>

namespace retick::detail {

/// A `Block` with its textures found and its numbers made safe.
struct BlockLook {
    const Mipmaps* wall = nullptr;
    const Mipmaps* floor = nullptr;
    const Mipmaps* ceiling = nullptr;
    float top = 0; ///< Of the wall, from the eye.
    int light = 255;
};

/// Lengths are in cell widths and heights count from the eye, except where the world is named.
struct View {
    PixelRect bounds;
    Lens lens;
    std::uint32_t lens_index = 0;

    Vec2 world_pos;
    Vec2 forward;
    float angle = 0;
    float unit = 1; ///< A cell's width in the world.
    float edge_slant = 1;
    Int2 cell;

    // Copies, which cost nothing, since a game may pass a plan that does not outlive its hook.
    TileGrid plan;
    TileGrid lights;

    std::vector<BlockLook> blocks; ///< With a bare one last, for all other ids.
    const Mipmaps* sky = nullptr;
    float floor = 0;
    float ceiling = 0;
    float highest = 0; ///< Nothing in the level rises above both this and the eye.

    /// Sets all but the textures. False if the numbers make no view.
    bool aim(PixelRect area, const TileLayer& layer, const Eye& eye, const Scenery& scenery);
    void add_block(const Block& block, BlockLook textures);

    const BlockLook& block(std::size_t id) const { return blocks[min(id, blocks.size() - 1)]; }

    /// From 0 to 255.
    int light(Int2 at, const BlockLook& look) const {
        if (!lights.contains(at)) return look.light;
        return (look.light * min<int>(lights[at].id, 255) + 127) / 255;
    }
    /// The light at a point of a ray.
    int light(float slant, float depth) const;

    /// A point of the world as how far it is to the right, and how deep.
    Vec2 relative(Vec2 point) const {
        const Vec2 way = (point - world_pos) / unit;
        return {dot(way, {-forward.y, forward.x}), dot(way, forward)};
    }

    /// The first row whose centre is at or below a height, at one over `nearness` deep.
    int row(float height, float nearness) const {
        const float edge = lens.center.y - height * lens.focal * nearness;
        return first_pixel(edge, bounds.top, bounds.bottom);
    }

    /// Chooses the mip level of an upright facet by how it looks in one column.
    void choose_level(Facet& facet, float slant) const;

    bool sees(Vec2 center, float radius) const;
    /// The corners of what is within sight, in the world.
    std::array<Vec2, 3> wedge() const;
};

/// A height that nothing can overflow with. NaN gives 0.
inline float safe_height(float cells) {
    return cells == cells ? clamp(cells, -most_depth, most_depth) : 0;
}

inline Pixel fog_of(const Scenery& scenery) {
    return to_pixel({scenery.fog.r, scenery.fog.g, scenery.fog.b});
}

/// Of full light, what is left to a wall that faces north or south, so that corners show.
inline constexpr float side_light = 0.8f;

/// A colour under a light from 0 to 255.
inline Pixel lit(Pixel color, int light) {
    Pixel result = 0;
    for (const int shift : {0, 8, 16})
        result |= ((color >> shift & 255) * static_cast<Pixel>(light) + 127) / 255 << shift;
    return result;
}

} // namespace retick::detail
