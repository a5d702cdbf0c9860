// Hands what a game asks to draw in first person to the recorder.
#include "draw/linked.hpp"
#include "draw/recorder.hpp"

RETICK_LINKS(links_raycast)

namespace retick {

void Canvas::raycast(const TileLayer& plan, const Eye& eye, const Scenery& scenery) {
    recorder_.raycast(plan, eye, scenery);
}

void Canvas::billboard(const Sprite& sprite, Vec2 pos, const Billboard& look) {
    if (sprite.image) recorder_.billboard(sprite, world().frame(sprite), pos, look);
}

void Canvas::panel(Asset image, Vec2 from, Vec2 to, float height) {
    if (image) recorder_.panel(image, from, to, height);
}

} // namespace retick
