// Declaring a game.
//
// A game is a list of kinds. A kind is a plain struct, with any of these hooks:
//
//     void start(World& w);              // when it is spawned
//     void update(World& w);             // on every tick
//     void on_touch(World& w, Touch t);  // it was stopped by a body, stopped one, or met a trigger
//     void on_leave(World& w, Touch t);  // it parted from a trigger
//     void draw(Canvas& c) const;        // on every frame
//     void on_load(World& w, const SavedEntity& old);  // it was loaded from a save
//     static constexpr float draw_radius = 32;  // skip `draw` when this far out of view
//
// Kinds update and draw in the order of the list. The first is the root: the engine spawns one, and
// it spawns the rest. Each field of the root's `options` struct, if it has one, becomes a flag. If
// the settings depend on those, the root adjusts them in `void configure(Settings& s) const`.
#pragma once

#include <retick/color.hpp>
#include <retick/detail/bindings.hpp>
#include <retick/detail/hooks.hpp>
#include <retick/saving.hpp>

namespace retick {

/// The button that runs time backwards while the first player holds it: `&Controls::rewind`.
struct RewindButton {
    static constexpr int max_megabytes = 512;

    RewindButton() = default;
    /// The past is kept for `most_seconds`, or for less if that would take over `most_megabytes`.
    template <class Controls>
    RewindButton(Button Controls::* button, float most_seconds = 60, int most_megabytes = 16)
        : seconds(most_seconds), megabytes(most_megabytes), controls(detail::type_id<Controls>) {
        const Controls sample{};
        offset = detail::offset_in(&sample, &(sample.*button));
    }

    float seconds = 0;
    int megabytes = 0;
    detail::TypeId controls = nullptr;
    std::size_t offset = 0;
};

/// What is fixed about a game.
struct Settings {
    std::string title = "Retick";
    Int2 size{640, 480}; ///< Of the screen that the game draws on, whatever the window's size.
    int tick_rate = 60;  ///< Ticks per second.
    Color background = Color::black;
    /// Draw at exactly `size`, with hard edges, and enlarge by whole numbers only. Otherwise the
    /// game is drawn at the window's own resolution.
    bool pixel_art = false;
    /// The game's controls struct: `Controls{}`. List one for each player who shares the keyboard:
    /// `{Controls{}, Controls{...}}`. Other players use the first one's gamepad bindings.
    detail::Bindings controls{};
    RewindButton rewind{};
    int version = 0; ///< The game's own. Saves hold it, for `on_load` hooks to tell old ones by.
    std::vector<Renaming> renamed{}; ///< What older saves know by other names.
};

/// One of a game's own options, as it would follow `--name` on the command line.
struct Option {
    std::string name;
    std::string value;
};

/// A game's settings and kinds, as `make_game` returns them.
struct GameDefinition {
    GameDefinition(const Settings& fixed, std::span<const detail::Kind> listed);

    Settings settings;
    std::vector<detail::Kind> kinds;
};

/// Describes a game. A program uses `RETICK_GAME`; a test can make as many as it likes with this.
template <class Root, class... Kinds> GameDefinition make_game(const Settings& settings = {}) {
    static_assert(sizeof...(Kinds) < 256, "Retick: a game has at most 256 kinds.");
    const std::array<detail::Kind, 1 + sizeof...(Kinds)> kinds{detail::describe_kind<Root>(),
                                                               detail::describe_kind<Kinds>()...};
    return {settings, kinds};
}

/// The game that `RETICK_GAME` declared in this program.
GameDefinition this_game();

} // namespace retick

/// Makes the program a game: `RETICK_GAME(<Root, Coin, Hero>({.title = "Coins"}))`.
#define RETICK_GAME(...)                                                                           \
    static ::retick::GameDefinition retick_declared_game() {                                       \
        return ::retick::make_game __VA_ARGS__;                                                    \
    }                                                                                              \
    ::retick::GameDefinition retick::this_game() { return retick_declared_game(); }
