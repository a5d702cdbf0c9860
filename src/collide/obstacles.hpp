// The solids near a place, bodies and tiles alike, and the tests of one shape against them.
#pragma once

#include "collide/broad_phase.hpp"
#include "collide/convex.hpp"

namespace retick::detail {

/// Steeper ground than this, about 46 degrees, is a wall.
constexpr bool is_floor(Vec2 normal) { return normal.y <= -0.69f; }

/// Gaps and steps this small are rounding errors: they neither break contact with the ground nor
/// stop a slide. It is two to four float steps, but no less than a large solid's edge may be off.
inline float skin_at(Vec2 pos) { return max(0x1p-10f, max(abs(pos.x), abs(pos.y)) * 0x1p-22f); }

struct Obstacle {
    static constexpr int is_box = -1;
    static constexpr int is_circle = -2;

    Box box; ///< Round it.
    BodyKey key;
    ProxyId id = no_proxy; ///< None for a tile.
    int outline = is_box;  ///< Or an index in `Obstacles::polygons`.
    bool one_way = false;
    TileHit tile{};

    static Obstacle of(const BroadPhase& phase, ProxyId id) {
        const std::uint32_t sort = phase.traits(id).sort;
        return {phase.proxy(id).box, phase.proxy(id).key(), id,
                (sort & Traits::circle) != 0 ? is_circle : is_box, (sort & Traits::one_way) != 0};
    }
};

struct Obstacles {
    std::vector<Obstacle> all;
    std::vector<Convex> polygons;

    void clear() {
        all.clear();
        polygons.clear();
    }
};

/// A body's shape, to be tried at any centre. Between two boxes every answer is exact; otherwise a
/// cut shallower than `skin` counts as touching.
class Probe {
public:
    Probe(Shape shape, Vec2 size, float tolerance, const std::vector<Convex>* polygons = nullptr)
        : half(size * 0.5f), skin(tolerance), circle_(shape == Shape::circle), polygons_(polygons) {
    }

    Box box(Vec2 center) const { return Box::around(center, half); }
    bool both_boxes(const Obstacle& solid) const {
        return !circle_ && solid.outline == Obstacle::is_box;
    }

    bool inside(Vec2 center, const Obstacle& solid) const {
        return overlap(box(center), solid.box) &&
               (both_boxes(solid) || gap(center, solid).distance < -0.75f * skin);
    }

    /// Whether it is inside a solid that it must get out of, which a one-way one is not.
    bool sunk_in(Vec2 center, const Obstacle& solid) const {
        return !solid.one_way && inside(center, solid);
    }

    /// Whether the solid stops a move, and when. A body inside one can move any way but deeper.
    std::optional<Impact> impact(Vec2 center, Vec2 motion, const Obstacle& solid) const;

    /// Whether it would be stopped at once if it moved against `normal`, and by such a face.
    bool rests_on(Vec2 center, const Obstacle& solid, Vec2 normal) const;

    /// Whether the solid is a floor under it.
    bool stands_on(Vec2 center, const Obstacle& solid) const;

    /// About where the two touch.
    Vec2 contact_point(Vec2 center, const Obstacle& solid, Vec2 normal) const;

    Gap gap(Vec2 center, const Obstacle& solid) const;

    Vec2 half;
    float skin;

private:
    Convex own_outline() const;
    Convex outline_of(const Obstacle& solid) const;

    bool circle_;
    const std::vector<Convex>* polygons_;
};

} // namespace retick::detail
