// What a tick knows of the players. A game names its controls as the fields of one struct:
//
//     struct Controls {
//         Axis walk{Key::left, Key::right, Pad::left_x};
//         Button jump{Key::space, Pad::south};
//     };
//
// It gives that struct to `Settings::controls`, and reads it with `World::input`.
#pragma once

#include <retick/geometry.hpp>
#include <retick/keys.hpp>

#include <array>
#include <concepts>

namespace retick {

/// How many players a game can have, and how many of them can share one machine.
inline constexpr int max_players = 8;
inline constexpr int max_local_players = 4;

/// What one control is bound to. The unused places are at the end.
using Sources = std::array<Source, 16>;

/// On while any of its sources is. A game has at most 32.
struct Button {
    Sources sources{};
    bool down = false;     ///< Held on this tick. The shortest tap is held for one tick.
    bool pressed = false;  ///< Went down on this tick.
    bool released = false; ///< Came up on this tick.

    constexpr Button(std::convertible_to<Source> auto... bound) : sources{Source(bound)...} {}
};

/// A number from -1 to 1. Keys and buttons come in pairs, negative first; a stick's axis stands
/// alone. A game has at most 16, where a `Stick` counts as two.
struct Axis {
    Sources sources{};
    float value = 0;

    constexpr Axis(std::convertible_to<Source> auto... bound) : sources{Source(bound)...} {}
    constexpr operator float() const { return value; }
};

/// A direction no longer than 1, so that diagonals are no faster. Keys and buttons come in fours
/// (left, right, up, down), and a stick's axes in pairs (x, y).
struct Stick {
    Sources sources{};
    Vec2 value{};

    constexpr Stick(std::convertible_to<Source> auto... bound) : sources{Source(bound)...} {}
    constexpr operator Vec2() const { return value; }
    friend constexpr Vec2 operator*(const Stick& stick, float k) { return stick.value * k; }
};

/// A player's mouse on one tick. Its buttons are controls like any other.
struct Pointer {
    Vec2 pos{};          ///< On the game's screen, whatever the size of the window.
    Vec2 look{};         ///< How far the mouse moved since the last tick.
    Vec2 wheel{};        ///< Notches scrolled since the last tick; y grows away from the player.
    bool inside = false; ///< Whether it is over the game's screen.

    friend constexpr bool operator==(Pointer, Pointer) = default;
};

} // namespace retick
