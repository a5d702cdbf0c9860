// How a run begins, and the heading in which saves and replays say so.
#pragma once

#include "history/envelope.hpp"
#include "world/simulation.hpp"

#include <map>

namespace retick::detail {

/// Stored files by name. A null one is known not to exist.
using Files = std::map<std::string, std::shared_ptr<const Bytes>, std::less<>>;

/// With the game and its input, all that a run depends on.
struct Start {
    Launch launch{};
    Bytes save{};            ///< A whole save to go on from, or nothing.
    std::string save_path{}; ///< For messages, if it is a file of its own.
    bool resumed = false;    ///< The save is a running match's, and is taken exactly as it is.
    Files files{};           ///< What ticks find in place of the player's own files.
};

struct Heading {
    std::string title;
    int tick_rate = 1;
    Launch launch{};

    void write(ByteWriter& out) const;
    static Heading read(ByteReader& in);

    /// Throws unless it is of a game with these settings.
    void expect(const FileSort& sort, const Settings& settings) const;
};

/// Those of some options that a game has.
std::vector<Option> known_options(const GameDefinition& game, std::vector<Option> options);

/// Reads a file's name and contents.
void read_file_into(Files& files, ByteReader& in);

} // namespace retick::detail
