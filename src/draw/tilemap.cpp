// Draws the part of a tilemap that is in view.
#include "draw/recorder.hpp"

namespace retick {

void Canvas::tilemap(const Tilemap& /*map*/) {}

} // namespace retick
