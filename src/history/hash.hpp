#pragma once

#include "world/state.hpp"

#include <string>

namespace retick::detail {

/// A digest of the values in a state. It ignores padding, the widths of integers and the bits of a
/// NaN, so it is the same on every platform.
std::uint64_t hash_state(const State& state);

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

} // namespace retick::detail
