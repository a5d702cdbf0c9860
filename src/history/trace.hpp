// A state as JSON, for people and scripts to read.
#pragma once

#include "history/frozen.hpp"

#include <string>

namespace retick::detail {

/// One line of `--trace`, without its line break.
std::string trace_line(const State& state);

/// A frozen state as a trace has it, but with the world's own fields in place of the hash. Throws
/// if it is damaged.
std::string full_line(const Layout& layout, const Frozen& frozen);

/// Names the first entity and field in which two such lines differ, with both values. It compares
/// only what both hold. Empty if they agree; throws if either is not a state.
std::string first_difference(std::string_view a, std::string_view b);

/// The same for two states of one game.
std::string first_difference(const State& a, const State& b);

/// The tick of such a line. Throws if it has none.
std::int64_t tick_of(std::string_view line);

} // namespace retick::detail
