#include <retick/first_person.hpp>

namespace retick {
namespace {

constexpr float run_factor = 1.7f;
constexpr float crouch_factor = 0.5f; // Of both speed and height.
constexpr float time_to_crouch = 0.15f;
constexpr float time_to_peak = 0.28f;

float eye_height(const FirstPerson& walker) {
    return walker.z + walker.height * lerp(1, crouch_factor, walker.stoop);
}

void jump_and_crouch(FirstPerson& walker, const Steering& steering, float dt) {
    const float gravity = 2 * walker.jump_height / (time_to_peak * time_to_peak);
    if (steering.jump && walker.z == 0) walker.climb = gravity * time_to_peak;
    walker.z = max(walker.z + (walker.climb - gravity * dt / 2) * dt, 0.0f);
    walker.climb = walker.z > 0 ? walker.climb - gravity * dt : 0;
    walker.stoop = approach(walker.stoop, steering.crouch ? 1 : 0, dt / time_to_crouch);
}

} // namespace

Hit FirstPerson::move(World& w, Body& body, const Steering& steering) {
    turned = clamp(steering.turn, -1, 1) * turn_speed * w.dt;
    angle += turned + steering.look.x * look_rate;
    if (abs(angle) > pi) angle -= 2 * pi * round(angle / (2 * pi));
    pitch = clamp(pitch - steering.look.y * look_rate, -1, 1);
    if (angle != known_angle) forward = direction(known_angle = angle);

    rose = 0;
    if (steering.jump || steering.crouch || z != 0 || stoop != 0) {
        const float before = eye_height(*this);
        jump_and_crouch(*this, steering, w.dt);
        rose = eye_height(*this) - before;
    }

    const Vec2 wish =
        dot(steering.move, steering.move) > 1 ? normalize(steering.move) : steering.move;
    const float pace = speed * lerp(steering.run ? run_factor : 1, crouch_factor, stoop);
    body.vel = (Vec2{-forward.y, forward.x} * wish.x - forward * wish.y) * pace;
    const Vec2 start = body.pos;
    const Hit hit = w.move(body);
    moved = body.pos - start;
    return hit;
}

Steering FirstPerson::towards(const World& w, Vec2 way) const {
    if (way == Vec2{}) return {};
    const float most = turn_speed * w.dt;
    const float off = angle_of(rotate(way, -angle));
    const float turn = clamp(off / most, -1, 1);
    const Vec2 ahead = direction(off - turn * most);
    return {.move = {ahead.y, -ahead.x}, .turn = turn};
}

Eye FirstPerson::eye(const Body& body, float fov) const {
    return {.pos = body.pos,
            .height = eye_height(*this),
            .angle = angle,
            .pitch = pitch,
            .fov = fov,
            .moved = moved,
            .rose = rose,
            .turned = turned,
            .look_rate = look_rate};
}

} // namespace retick
