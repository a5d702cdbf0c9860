#pragma once

#include "host/devices.hpp"

namespace retick::detail {

/// Works a control from the screen, by pressing what the first player has bound to it. So the same
/// touch also works a menu. A button is down while `tilt.x` is 1.
void touch_control(Devices& devices, const Bindings& bindings, std::size_t index, Vec2 tilt);

} // namespace retick::detail
