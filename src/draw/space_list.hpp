// Scenes in a draw list: culled, batched and in view space, so that a renderer only rasterises.
#pragma once

#include "assets/geometry.hpp"
#include "math/view.hpp"

#include <array>

namespace retick::detail {

class Mipmaps;

/// One copy of a geometry. The GPU renderer sends these as they are.
struct Instance {
    Affine place; ///< Into view space.
    Color color;  ///< Premultiplied.
    Vec2 repeat;

    friend bool operator==(const Instance&, const Instance&) = default;
};

struct Material {
    enum class Opacity : std::uint8_t {
        solid,
        cutout,  ///< Solid where it is more than half opaque, and a hole elsewhere.
        blended, ///< It hides nothing, and is drawn after all that does.
    };
    enum class Sides : std::uint8_t { front, back, both };

    const Mipmaps* texture = nullptr; ///< Premultiplied.
    Opacity opacity = Opacity::solid;
    Sides sides = Sides::front;
    bool mirrored = false; ///< Its triangles' fronts go clockwise.
    bool smooth = true;
    bool tiled = true; ///< Otherwise the texture's edge carries on.
    bool glows = false;

    friend bool operator==(const Material&, const Material&) = default;
};

/// A run of `DrawList::instances`, which one call can draw.
struct Batch {
    const Geometry* geometry; ///< It lasts until the next frame is recorded.
    std::uint64_t content;    ///< The geometry's, so that a change makes the lists unequal.
    Material material;
    std::uint32_t first;
    std::uint32_t count;

    friend bool operator==(const Batch&, const Batch&) = default;
};

/// What an eye, or the sun, sees: a run of `DrawList::batches`, in painting order.
struct Sight {
    Projection projection;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    friend bool operator==(const Sight&, const Sight&) = default;
};

/// The GPU renderer sends these as they are too.
struct Lamp {
    Vec3 pos;
    float per_reach_squared = 0;
    Vec3 color;
    float unused = 0;

    friend bool operator==(const Lamp&, const Lamp&) = default;
};

/// One view of a scene. Positions and directions are in view space, and colours are vectors.
///
/// A surface with the normal n shows its colour times the sum of
///     ambient * (3 + n.up) / 4,
///     sun * max(n.to_sun, 0), less the share that is in shadow, and
///     for each lamp, its colour * max(n.l, 0) * max(1 - (distance / reach)^2, 0)^2.
struct Space {
    static constexpr std::size_t max_lamps = 16;
    static constexpr int shadow_side = 1024;
    /// Shadows fade out over this many texels at the edge of their map.
    static constexpr float shadow_fade = 64;

    Sight eye;
    Sight sun; ///< It sees nothing if there are no shadows.
    /// To the shadow map's texels, with a z from 0 at the back of its range to 1 at the front.
    Affine to_shadow;
    /// A point looks for its shadow from this far along its normal, so as not to find its own. Only
    /// backs cast shadows, so it is of use only to what is two-sided.
    float shadow_lift = 0;
    Vec3 ambient;
    Vec3 up;
    Vec3 sunlight;
    Vec3 to_sun;
    Vec3 fog;
    float fog_start = 0;
    float fog_per_depth = 0;
    std::array<Lamp, max_lamps> lamps{};
    std::size_t lamp_count = 0;

    friend bool operator==(const Space&, const Space&) = default;
};

/// Draws one of `DrawList::spaces` within the command's bounds, over what is there.
struct SpaceView {
    std::uint32_t space;

    friend bool operator==(SpaceView, SpaceView) = default;
};

} // namespace retick::detail
