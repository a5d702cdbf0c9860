// One tick's input: all that a tick depends on besides the state.
#pragma once

#include <retick/controls.hpp>

#include <cstdint>
#include <string_view>

namespace retick::detail {

/// Whether a byte of UTF-8 is other than the first of its character.
constexpr bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

/// One bit for each of a game's buttons.
struct Presses {
    std::uint32_t pressed = 0;
    std::uint32_t released = 0;

    friend bool operator==(Presses, Presses) = default;
};

enum class MenuKey : std::uint8_t { up, down, left, right, accept, back, click, count };

/// A bit for each `MenuKey` that was pressed.
using MenuPresses = std::uint8_t;

struct PlayerInput {
    static constexpr std::size_t max_buttons = 32;
    static constexpr std::size_t max_axes = 16;
    static constexpr float full_tilt = 32767;

    bool playing = false;
    std::uint32_t down = 0;
    Presses presses{};
    std::array<std::int16_t, max_axes> axes{};
    MenuPresses menu = 0; ///< Only while the game shows a menu.
    Pointer pointer{};
    /// UTF-8, ended by a zero unless full. What does not fit waits for the next tick.
    std::array<char, 16> typed{};

    std::string_view text() const {
        const std::string_view all(typed.data(), typed.size());
        return all.substr(0, all.find('\0'));
    }

    friend bool operator==(const PlayerInput&, const PlayerInput&) = default;
};

using TickInput = std::array<PlayerInput, max_players>;

/// Any player can work a menu.
inline MenuPresses menu_presses(const TickInput& input) {
    MenuPresses presses = 0;
    for (const PlayerInput& player : input) presses |= player.menu;
    return presses;
}

} // namespace retick::detail
