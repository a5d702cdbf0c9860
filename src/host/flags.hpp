// How a game is asked to run: its command line, or its page's query.
#pragma once

#include <retick/game.hpp>

#include <optional>

namespace retick::detail {

/// Which renderer was asked for.
enum class RendererChoice : std::uint8_t { best, gpu, cpu };

/// How to get into a match. At most one of the three ways is given.
struct OnlineFlags {
    std::string host{};  ///< Where to listen.
    std::string relay{}; ///< Where to ask for a room.
    std::string join{};
    std::optional<int> players{};

    bool wanted() const { return !host.empty() || !relay.empty() || !join.empty(); }
};

struct Flags {
    bool headless = false;
    std::optional<std::int64_t> ticks;
    std::optional<std::uint64_t> seed;
    std::string script;
    std::string record;
    std::string replay;
    std::string save;
    std::string load;
    bool hash = false;
    std::string trace;
    bool check = false;
    std::string screenshot;
    std::string gif;
    std::optional<Int2> size;
    RendererChoice renderer = RendererChoice::best;
    bool fullscreen = false;
    bool stats = false;
    OnlineFlags online;
    std::vector<Option> options;

    /// Whether a program is driving the game, so that it must not depend on this machine or day.
    bool automated() const { return headless || ticks || !script.empty() || !replay.empty(); }

    /// Whether nothing but the end of its script would stop the run.
    bool ends_with_script() const { return headless && !script.empty() && !ticks; }
};

/// One of the engine's flags, or of a game's own options.
struct FlagInfo {
    std::string name;
    std::string_view form; ///< What its value looks like. Empty for a switch.
    std::string help;
    bool of_game = false;
};

/// Throws if the game has an option with the name of one of the engine's flags.
std::vector<FlagInfo> list_flags(const GameDefinition& game);

/// Takes names without their dashes, and "true" or "false" for a switch. Throws on a bad flag.
Flags read_flags(const GameDefinition& game, std::span<const Option> given);

/// Says that no flag is spelt `typed`, and which may have been meant.
std::string unknown_flag(const GameDefinition& game, std::string_view typed);

} // namespace retick::detail
