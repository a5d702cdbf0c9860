// The states that a run can go back through. The latest is whole, and each one before it is its
// difference from the next, so going back a tick runs no game code and costs what keeping it did.
#pragma once

#include "history/frozen.hpp"

#include <deque>

namespace retick::detail {

class Past {
public:
    /// Adds a state, and then forgets the oldest until what is left fits in `budget` bytes.
    void push(const State& state, std::size_t budget);

    /// Takes the latest. There must be one.
    Frozen pop();

    /// Forgets all but the latest `count`.
    void keep_only(std::size_t count);

    std::size_t size() const { return latest_.tables ? 1 + earlier_.size() : 0; }

    /// The memory that it takes, apart from tiles that the latest state has too.
    std::size_t bytes() const { return earlier_bytes_ + latest_.bytes(); }

private:
    struct Earlier {
        Bytes changes; ///< What turns the next state's sections into this one's.
        std::shared_ptr<const Tables> tables;
        std::size_t bytes;
    };

    Frozen latest_;
    std::deque<Earlier> earlier_;
    std::size_t earlier_bytes_ = 0;
};

} // namespace retick::detail
