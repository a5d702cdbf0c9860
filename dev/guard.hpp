#pragma once

#include <functional>
#include <string>

namespace retick::detail {

/// Runs a game's code. Returns nothing if that went well, and otherwise why not, whether it threw
/// or crashed. What a crash interrupts is abandoned where it stands, and its memory is not freed.
std::string guarded(const std::function<void()>& work);

} // namespace retick::detail
