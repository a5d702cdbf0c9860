// A run beside the ghost of an earlier one. A ghost is a replay, played in a world of its own that
// only drawing can see.
#pragma once

#include "history/seeker.hpp"

namespace retick::detail {

class Race {
public:
    /// The timeline must outlive it, as must the storage if there is one.
    Race(const Timeline& timeline, Storage* storage);

    /// Call after each step of the timeline.
    void after_step(const Step& step);

    /// For when the timeline has jumped.
    void abandon();

    /// Null if there is no race, or nobody to race.
    const Simulation* ghost() const { return ghost_ ? &ghost_->timeline.simulation() : nullptr; }

    std::vector<Notice>& notices() { return ghosts_.notices; }

private:
    struct Ghost {
        Ghost(const Simulation& rival, BytesView replay);

        /// Runs on or goes back until its clock has gone as far as its rival's.
        void keep_up(int elapsed);

        ReplayReader reader;
        Timeline timeline;
        int first_tick;
        std::optional<Seeker> seeker; ///< Only in a game that can rewind.
    };

    /// A tick on which a player did not just go on as before.
    struct Change {
        std::size_t tick;
        std::size_t player;
        PlayerInput input;
    };

    void take_news();
    void begin(const std::string& name);
    void record(const Step& step);
    Bytes recording() const;

    const Timeline& timeline_;
    Vault ghosts_;
    std::unique_ptr<Ghost> ghost_;

    // The present race, without the ticks that were undone. Its name is empty if there is none.
    std::string name_;
    Start start_;
    int first_tick_ = 0;
    std::size_t ticks_ = 0;
    std::vector<Change> changes_;
    std::vector<std::size_t> undoable_; // The ticks that going back would return to.
    std::optional<TickInput> last_;
};

} // namespace retick::detail
