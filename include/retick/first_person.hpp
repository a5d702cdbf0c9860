#pragma once

#include <retick/raycast.hpp>
#include <retick/world.hpp>

namespace retick {

/// What a player's hands, or a mob's mind, ask of a `FirstPerson` on one tick.
struct Steering {
    Vec2 move{};    ///< As a `Stick` gives it: x is to the right, and a y of -1 is forward.
    float turn = 0; ///< From -1 (left) to 1 (right).
    Vec2 look{};    ///< From `World::look`.
    bool jump = false;
    bool crouch = false;
    bool run = false;
};

/// A way of walking a floor plan that players and mobs can share. Keep one beside a `Body`, and
/// call `move` on every tick. Jumping and crouching move the eye, and not the body.
struct FirstPerson {
    float angle = 0; ///< The way it faces, as `direction` takes it.
    float pitch = 0;
    float speed = 56;          ///< Walking. Running is 1.7 times this, and crouching half.
    float turn_speed = 2.8f;   ///< In radians a second.
    float look_rate = 0.0025f; ///< Radians for each unit of mouse motion.
    float height = 17;         ///< Of the eye when it stands.
    float jump_height = 8;

    float z = 0; ///< How far off the floor it is. From here on the fields are its own state.
    float climb = 0;
    float stoop = 0;
    Vec2 moved{};
    float rose = 0;
    float turned = 0;
    float known_angle = 0; ///< That of `forward`, which saves a sine and a cosine on most ticks.
    Vec2 forward{1, 0};

    /// Turns and then moves, sliding along walls. Returns the first thing in the way.
    Hit move(World& w, Body& body, const Steering& steering);

    /// The steering that goes this way at once, and turns to face it.
    Steering towards(const World& w, Vec2 way) const;

    /// The view from it, `fov` radians wide.
    Eye eye(const Body& body, float fov = 1.4f) const;
};

} // namespace retick
