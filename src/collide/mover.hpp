// Every move starts here. The two commonest, through open space and along level tiles, also end
// here. They give exactly what the slide loop would, several times sooner.
#pragma once

#include "collide/platforms.hpp"

namespace retick::detail {

class Mover {
public:
    explicit Mover(Scene& scene) : scene_(scene), platforms_(scene) {}

    Hit move(ProxyId id, Body& body, Vec2 offset, Response response);

private:
    Hit move_fully(ProxyId id, Body& body, Vec2 offset, Response response,
                   std::span<const ProxyId> near);

    Scene& scene_;
    Platforms platforms_;
};

} // namespace retick::detail
