// A run as its start and its steps. docs/formats.md gives the layout.
#pragma once

#include "history/input_coding.hpp"
#include "history/start.hpp"
#include "history/step.hpp"

namespace retick::detail {

/// Its contents are a whole replay at every moment, so that one can be written after a crash.
class ReplayWriter {
public:
    /// The start's files are left out: `add_file` takes those that matter.
    ReplayWriter(const Settings& settings, const Pack& pack, const Start& start);

    /// Call before each tick, so that a tick which fails is in the recording too.
    void add(const Step& step);

    /// A file that the run found. Empty contents say only that it exists.
    void add_file(std::string_view name, BytesView contents);

    /// Call after each tick, for the replay to hold a hash for each second.
    void note_result(const Simulation& simulation);

    std::int64_t ticks() const { return ticks_; }
    BytesView contents() const { return out_.bytes(); }
    Bytes encode() const { return sealed(replay_file, contents()); }

private:
    void begin_event(std::uint64_t code);

    ByteWriter out_;
    std::size_t ticks_position_ = 0;
    Step last_;
    std::int64_t ticks_ = 0;
    std::int64_t last_event_ = 0;
};

/// A place in a replay. Copies share the replay, so one is cheap to keep and come back to.
class ReplayReader {
public:
    /// Checks the whole file. Throws if it is damaged, newer than this engine or of another game.
    ReplayReader(BytesView bytes, const GameDefinition& game);

    const Start& start() const { return replay_->start; }
    std::int64_t length() const { return replay_->ticks; }
    std::int64_t tick() const { return tick_; }
    bool finished() const { return tick_ == length(); }

    /// The next tick's step. Controls are matched by name, so a game can add and reorder them.
    Step next();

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

    /// Ticks with one flow. Depth is how many more ticks have been kept than gone back through.
    struct Stretch {
        std::int64_t first = 0;
        Flow flow = Flow::forward;
        std::int64_t depth = 0;       ///< Before its first tick.
        std::int64_t least_later = 0; ///< The least depth from its end on.

        std::int64_t depth_at(std::int64_t tick) const;
    };

    struct Replay {
        Start start;
        std::uint64_t pack_hash = 0;
        std::vector<Channel> channels;
        std::int64_t ticks = 0;
        Bytes inputs; ///< Its events for players.
        std::vector<Stretch> stretches{{}};
        std::vector<std::pair<std::int64_t, std::uint32_t>> hashes; ///< By tick.

        void read_controls(ByteReader& in, const Bindings& bindings);
        void read_events(ByteReader& in);
    };

    PlayerInput remapped(const PlayerInput& recorded) const;

    std::shared_ptr<const Replay> replay_;
    std::int64_t tick_ = 0;
    std::int64_t last_input_ = 0;
    std::size_t position_ = 0; // In the inputs.
    std::size_t stretch_ = 0;
    std::size_t next_hash_ = 0;
    TickInput last_{};
    std::string divergence_;
};

} // namespace retick::detail
