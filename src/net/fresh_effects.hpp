// Lets each sound, burst and shake out once, however often its tick is run.
#pragma once

#include "world/effects.hpp"

namespace retick::detail {

class FreshEffects {
public:
    /// A correction that moves an effect by no more than this many ticks has not made a new one.
    static constexpr std::int64_t same_moment = 4;

    /// Says that the ticks from this one on are about to run again.
    void reopen(std::int64_t tick);

    /// Keeps those of a tick's effects that no earlier run of it had.
    void sift(std::int64_t tick, const Effects& effects);

    /// Says that no tick before this one will run again.
    void settle(std::int64_t tick);

    /// The latest tick's effects, with all that are fresh since the last call in place of its own.
    const Effects& take(const Effects& latest);

private:
    struct Given {
        std::int64_t tick;
        std::uint64_t likeness;
        bool claimed = true; ///< By the present run of the ticks.
    };

    bool is_fresh(std::int64_t tick, std::uint64_t likeness);

    std::vector<Given> given_;
    Effects fresh_;
    Effects taken_;
};

} // namespace retick::detail
