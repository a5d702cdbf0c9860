#include <retick/platformer.hpp>

namespace retick {
namespace {

/// What is left of a jump's speed when the button is let go.
constexpr float cut_jump = 0.45f;

float gravity_of(const Platformer& runner) {
    return 2 * runner.jump_height / (runner.time_to_peak * runner.time_to_peak);
}

} // namespace

void Platformer::launch(const World& w, Body& body, float height) {
    // The half step makes up for gravity being added before the move, at any tick rate.
    body.vel.y = -sqrt(2 * gravity_of(*this) * height) - gravity_of(*this) * w.dt / 2;
    footing = {};
    rising = false;
}

bool Platformer::move(World& w, Body& body, float walk, const Button& jump, bool down) {
    const float gain = time_to_speed > 0 ? speed / time_to_speed * w.dt : abs(body.vel.x) + speed;
    body.vel.x = approach(body.vel.x, walk * speed, gain);

    if (body.grounded && body.vel.y >= 0) footing = w.timer(coyote_time + w.dt);
    if (jump.pressed) wish = w.timer(jump_buffer + w.dt);
    body.drops = down && jump.pressed && body.grounded;
    const bool jumps = !body.drops && w.running(footing) && w.running(wish);
    if (jumps) {
        launch(w, body, jump_height);
        wish = {};
        rising = true;
    }
    if (rising && (!jump.down || body.vel.y >= 0)) {
        body.vel.y *= body.vel.y < 0 ? cut_jump : 1;
        rising = false;
    }

    body.vel.y = min(body.vel.y + gravity_of(*this) * w.dt, max_fall_speed);
    w.move(body, Response::walk);
    if (body.drops && !body.grounded) footing = wish = {}; // Otherwise it jumps on the next tick.
    return jumps;
}

} // namespace retick
