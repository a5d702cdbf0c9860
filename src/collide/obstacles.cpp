#include "collide/obstacles.hpp"

#include "collide/sweep.hpp"

namespace retick::detail {
namespace {

std::optional<Impact> deepening(const Box& box, Vec2 motion, const Box& solid) {
    const Vec2 inward = solid.center() - box.center();
    const Vec2 depth = (box.size() + solid.size()) * 0.5f - Vec2{abs(inward.x), abs(inward.y)};
    const AxisIndex axis = depth.x < depth.y ? 0 : 1;
    if (along(inward, axis) * along(motion, axis) <= 0) return {};
    return Impact{0, axis_normal(axis, -sign(along(motion, axis)))};
}

} // namespace

Convex Probe::own_outline() const {
    return circle_ ? Convex::circle(box({})) : Convex::box(box({}));
}

Convex Probe::outline_of(const Obstacle& solid) const {
    if (solid.outline == Obstacle::is_box) return Convex::box(solid.box);
    if (solid.outline == Obstacle::is_circle) return Convex::circle(solid.box);
    return (*polygons_)[static_cast<std::size_t>(solid.outline)];
}

Gap Probe::gap(Vec2 center, const Obstacle& solid) const {
    return detail::gap(own_outline(), center, outline_of(solid));
}

std::optional<Impact> Probe::impact(Vec2 center, Vec2 motion, const Obstacle& solid) const {
    if (both_boxes(solid) && !solid.one_way) {
        const auto entry = sweep(box(center), motion, solid.box);
        if (!entry) return {};
        if (entry->time < 0) return deepening(box(center), motion, solid.box);
        return Impact{entry->time, axis_normal(entry->axis, -sign(along(motion, entry->axis))),
                      entry->corner};
    }
    const auto impact = first_touch(own_outline(), center, motion, outline_of(solid), skin);
    if (impact && solid.one_way &&
        (!is_floor(impact->normal) || gap(center, solid).distance < -skin))
        return {};
    return impact;
}

bool Probe::rests_on(Vec2 center, const Obstacle& solid, Vec2 normal) const {
    if (both_boxes(solid) && !solid.one_way && normal.x * normal.y == 0)
        return overlap(hull(box(center), box(center - normal * skin)), solid.box);
    const Gap between = gap(center, solid);
    return abs(between.distance) <= skin && dot(between.normal, normal) > 0.999f &&
           (!solid.one_way || is_floor(normal));
}

bool Probe::stands_on(Vec2 center, const Obstacle& solid) const {
    const Box own = box(center);
    if (both_boxes(solid))
        return overlap({{own.low.x, own.high.y}, {own.high.x, own.high.y + skin}}, solid.box) &&
               (!solid.one_way || own.high.y <= solid.box.low.y + skin);
    if (!overlap(own.grown(skin), solid.box)) return false;
    const Gap between = gap(center, solid);
    return between.distance <= skin && is_floor(between.normal) &&
           (!solid.one_way || between.distance >= -skin);
}

Vec2 Probe::contact_point(Vec2 center, const Obstacle& solid, Vec2 normal) const {
    if (circle_) return center - normal * min(half.x, half.y);
    if (solid.outline == Obstacle::is_circle)
        return solid.box.center() + normal * Convex::circle(solid.box).radius;
    if (normal.x * normal.y != 0) return center - half * Vec2{sign(normal.x), sign(normal.y)};
    return intersection(box(center), solid.box).center();
}

} // namespace retick::detail
