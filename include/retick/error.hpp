#pragma once

#include <stdexcept>

namespace retick {

/// What the engine throws when it cannot go on, and what a game may throw too. An uncaught one ends
/// the program with its message as one line on stderr, after saving the recording if there is one.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace retick
