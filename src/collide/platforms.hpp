// Moving a platform, with all that it carries and pushes.
#pragma once

#include "collide/scene.hpp"

namespace retick::detail {

class Platforms {
public:
    explicit Platforms(Scene& scene) : scene_(scene) {}

    void move(ProxyId id, Body& body, Vec2 offset);

private:
    /// A body that has been moved, and may move others in turn.
    struct Shoved {
        ProxyId id;
        Box from;
        Vec2 offset;
    };

    void pass_on(const Shoved& pusher);
    void shove(ProxyId id, const Shoved& pusher);

    Scene& scene_;
    std::vector<Shoved> shoved_; // The platform first.
    std::vector<ProxyId> near_;
};

} // namespace retick::detail
