#include "math/view.hpp"

#include <retick/world.hpp>

namespace retick {

using detail::Projection;

void Camera3::chase(const World& w, Vec3 subject, const Chase& how) {
    const float share = chasing && how.lag > 0 ? 1 - exp(-w.dt / how.lag) : 1;
    const detail::Affine turn = detail::turned({0, how.heading, 0});
    pos = lerp(pos, subject + turn.turn(how.offset), share);
    target = lerp(target, subject + turn.turn(how.aim), share);
    chasing = true;
}

void Camera3::orbit(Vec2 angles, float zoom) {
    constexpr float steepest = pi / 2 - 0.01f; // At a pole, left and right would have no meaning.
    if (angles == Vec2{} && zoom == 1) return; // Or rounding would make it creep.
    const Vec3 arm = pos - target;
    const float height = clamp(atan2(arm.y, length(arm.xz())) + angles.y, -steepest, steepest);
    const Vec2 round = direction(angle_of(arm.xz()) + angles.x) * cos(height);
    pos = target + Vec3::above(round, sin(height)) * (length(arm) * zoom);
    orthographic *= zoom;
}

Ray Camera3::ray(Vec2 point, Vec2 screen) const {
    const Projection lens = Projection::of(*this, {0, 0, screen.x, screen.y});
    const detail::Affine to_world = undone(detail::view_from(*this));
    const auto at = [&](float depth) {
        const Vec2 across = (point - lens.center) * (lens.shrink(depth) / lens.focal);
        return to_world({across.x, across.y, depth});
    };
    return {at(nearest), at(farthest)};
}

std::optional<Vec2> Camera3::to_screen(Vec3 point, Vec2 screen) const {
    const Projection lens = Projection::of(*this, {0, 0, screen.x, screen.y});
    const Vec3 seen = detail::view_from(*this)(point);
    if (!(seen.z > 0)) return {};
    return lens.center + Vec2{seen.x, seen.y} * (lens.focal / lens.shrink(seen.z));
}

} // namespace retick
