// A game's command line.
#pragma once

#include <retick/game.hpp>

#include <optional>

namespace retick::detail {

struct Flags {
    bool headless = false;
    std::optional<std::int64_t> ticks;
    std::optional<std::uint64_t> seed;
    std::string script;
    std::string record;
    std::string replay;
    bool hash = false;
    std::string trace;
    bool check = false;
    std::string screenshot;
    std::string gif;
    std::optional<Int2> size;
    bool fullscreen = false;
    bool stats = false;
    std::vector<Option> options;

    /// Whether a program is driving the game, so that it must not depend on this machine or day.
    bool automated() const { return headless || ticks || !script.empty() || !replay.empty(); }
};

/// Returns nothing once it has answered `--help`. Throws on a bad flag.
std::optional<Flags> parse_flags(const GameDefinition& game, int argc, const char* const* argv);

} // namespace retick::detail
