#pragma once

#include <retick/world.hpp>

namespace retick {

/// A ready-made way to run and jump. Keep one beside a `Body`, and call `move` on every tick in
/// place of `World::move`. Lengths are in the world's units and times in seconds.
struct Platformer {
    float speed = 110;
    float time_to_speed = 0.1f; ///< From standing to full speed, and back.
    float jump_height = 52;     ///< With the button held. Letting go cuts the jump short.
    float time_to_peak = 0.36f;
    float max_fall_speed = 320;
    float coyote_time = 0.1f; ///< A jump still works this long after walking off a ledge.
    float jump_buffer = 0.1f; ///< A press this long before landing still jumps.

    Timer footing{}; ///< These three are its own state.
    Timer wish{};
    bool rising = false;

    /// `walk` is from -1 to 1. Jumping with `down` held drops through a one-way floor. Returns
    /// whether it jumped.
    bool move(World& w, Body& body, float walk, const Button& jump, bool down = false);

    /// Throws the body up as if it had jumped this high, as off a spring or an enemy.
    void launch(const World& w, Body& body, float height);
};

} // namespace retick
