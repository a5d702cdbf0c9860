#pragma once

#include "host/flags.hpp"

namespace retick::detail {

/// Returns nothing once it has answered `--help`. Throws on a bad flag.
std::optional<Flags> parse_command_line(const GameDefinition& game, int argc,
                                        const char* const* argv);

} // namespace retick::detail
