// A whole world as a file, and a lasting value as one. docs/formats.md gives the layouts.
#pragma once

#include "history/frozen.hpp"
#include "history/start.hpp"

namespace retick::detail {

/// A save as it describes itself, which takes no game to read.
struct SaveFile {
    /// Its names point into `bytes`. Throws if they are not a whole save that this build can read.
    explicit SaveFile(BytesView bytes);

    Heading heading;
    int version = 0; ///< The game's own.
    Layout layout;
    Frozen frozen;
};

/// `files` go with it, for an automated run to go on with. Throws on a state that no game could
/// load, so that a good save is never replaced by a useless one.
Bytes encode_save(const Simulation& simulation, const Files& files = {});

/// The run that goes on from a save, with those of its options that the game still has.
Start start_from(Bytes save, const GameDefinition& game);

/// Which count of ticks goes on after a load.
enum class Steps : std::uint8_t { saved, present };

/// Whether what the `on_load` hooks do is kept. They can refuse a save either way.
enum class LoadHooks : std::uint8_t { apply, only_check };

/// Returns a line for each thing that was defaulted or dropped. If it throws, the simulation has
/// the state that it had.
std::vector<std::string> load_save(BytesView bytes, Simulation& simulation, Steps steps,
                                   LoadHooks hooks = LoadHooks::apply);

Bytes encode_data(const Type& type, const std::byte* value, const Simulation& simulation);

/// Reads over a value, which it may have changed if it throws. Returns as `load_save` does.
std::vector<std::string> load_data(BytesView bytes, const Type& type, std::byte* value,
                                   const Simulation& simulation);

} // namespace retick::detail
