// Everything that a player can press or tilt.
#pragma once

#include <cstdint>

namespace retick {

/// A key by its place on the keyboard, named as on a US one: `Key::w` is the key above `Key::s` on
/// every layout. `Canvas::label` gives what is printed on the player's own. Values are USB's.
// clang-format off
enum class Key : std::uint8_t {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, digit_1,
    digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0, enter, escape,
    backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash, semicolon = 51,
    apostrophe, grave, comma, period, slash, caps_lock, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10,
    f11, f12, print_screen, scroll_lock, pause, insert, home, page_up, del, end, page_down, right,
    left, down, up, num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus,
    keypad_enter, keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8,
    keypad_9, keypad_0, keypad_period, left_ctrl = 224, left_shift, left_alt, left_gui, right_ctrl,
    right_shift, right_alt, right_gui,
};

/// A gamepad's buttons, named by place (`south` is A on an Xbox pad), then its triggers and sticks.
/// A stick's y grows downwards, like the screen's.
enum class Pad : std::uint8_t {
    south, east, west, north, back, guide, start, left_stick, right_stick,
    left_shoulder, right_shoulder, up, down, left, right,
    left_x, left_y, right_x, right_y, left_trigger, right_trigger,
};
// clang-format on

/// A mouse button.
enum class Mouse : std::uint8_t { left, middle, right, back, forward };

/// A `Key`, a `Mouse` button or a part of a `Pad`. Each converts to it.
struct Source {
    static constexpr int first_mouse = 256;
    static constexpr int first_pad = first_mouse + static_cast<int>(Mouse::forward) + 1;
    static constexpr int count = first_pad + static_cast<int>(Pad::right_trigger) + 1;

    std::uint16_t code = 0; ///< Below `count`, and zero for none.

    constexpr Source() = default;
    constexpr Source(Key key) : code(static_cast<std::uint16_t>(key)) {}
    constexpr Source(Mouse button)
        : code(static_cast<std::uint16_t>(first_mouse + static_cast<int>(button))) {}
    constexpr Source(Pad part)
        : code(static_cast<std::uint16_t>(first_pad + static_cast<int>(part))) {}

    friend constexpr bool operator==(Source, Source) = default;
};

} // namespace retick
