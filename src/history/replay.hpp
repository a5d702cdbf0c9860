// A run as its launch and its input. docs/formats.md gives the layout.
#pragma once

#include "history/input_coding.hpp"
#include "world/simulation.hpp"

namespace retick::detail {

class ReplayWriter {
public:
    /// Call before each tick, so that a tick which fails is in the recording too.
    void add(const TickInput& input);

    /// Call after each tick.
    void note_result(const Simulation& simulation);

    Bytes encode(const Simulation& simulation) const;

private:
    ByteWriter changes_;
    TickInput last_{};
    std::int64_t ticks_ = 0;
    std::int64_t last_change_ = 0;
    std::vector<std::uint32_t> hashes_;
};

class ReplayReader {
public:
    /// Checks the whole file. Throws if it is damaged, newer than this engine or of another game.
    ReplayReader(BytesView bytes, const GameDefinition& game);

    const Launch& launch() const { return launch_; }
    bool finished() const { return tick_ == ticks_; }

    /// The next tick's input. Controls are matched by name, so a game can add and reorder them.
    TickInput next();

    /// Call after each tick.
    void note_result(const Simulation& simulation);

    /// Says when the run first strayed from the recording. Empty if it has not.
    const std::string& divergence() const { return divergence_; }

private:
    struct Channel {
        bool button;
        std::size_t recorded;
        std::size_t current;
    };

    void read_controls(ByteReader& in, const Bindings& bindings);
    void check_changes() const;
    PlayerInput remapped(const PlayerInput& recorded) const;

    Launch launch_;
    std::uint64_t pack_hash_ = 0;
    int tick_rate_ = 1;
    std::vector<Channel> channels_;
    std::int64_t ticks_ = 0;
    Bytes changes_;
    std::vector<std::uint32_t> hashes_;

    std::int64_t tick_ = 0;
    std::int64_t last_change_ = 0;
    std::size_t position_ = 0; // In `changes_`.
    TickInput last_{};
    std::string divergence_;
};

} // namespace retick::detail
