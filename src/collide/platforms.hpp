// Moving a platform, with all that it carries and pushes.
#pragma once

#include "collide/scene.hpp"

namespace retick::detail {

template <class Vec> class Platforms {
public:
    explicit Platforms(Scene& scene) : scene_(scene) {}

    void move(ProxyId id, BodyIn<Vec>& body, Vec offset);

private:
    using Solid = ObstacleIn<Vec>;

    /// A body that has been moved, and may move others in turn.
    struct Shoved {
        ProxyId id;
        BoxIn<Vec> from;
        Vec offset;
    };

    void pass_on(const Shoved& pusher);
    void shove(ProxyId id, const Shoved& pusher);

    Scene& scene_;
    std::vector<Shoved> shoved_; // The platform first.
    std::vector<ProxyId> near_;
};

} // namespace retick::detail
