// In a corner, each face would turn a sliding body into the other or back the way it came, and it
// would shake. A `Corner` follows one move, and says when that is so.
#pragma once

#include "collide/obstacles.hpp"

namespace retick::detail {

/// `meet` takes each impact, with the motion that is left once the body has turned along the face.
/// It gives nothing if the body may go on so, and otherwise the one way that is open: a unit vector
/// or zero.
template <class Vec> class Corner;

/// A motion goes into a face by more than rounding, if by this share of its length.
inline constexpr float into_face = 1e-4f;

/// In the plane, two faces leave no way.
template <> class Corner<Vec2> {
public:
    Corner(Vec2 intended, Response response) : intended_(intended), response_(response) {}

    std::optional<Vec2> meet(const Impact& impact, Vec2 rest) {
        const bool cornered = dot(rest, previous_) < -into_face * length(rest) && impact.time == 0;
        const bool turned_back = response_ == Response::slide && dot(rest, intended_) < 0;
        previous_ = impact.normal;
        if (cornered || turned_back) return Vec2{};
        return {};
    }

private:
    Vec2 intended_;
    Vec2 previous_;
    Response response_;
};

/// In space, two faces leave the crease between them, and it takes three to leave no way.
template <> class Corner<Vec3> {
public:
    Corner(Vec3 intended, Response response) : intended_(intended), response_(response) {}

    std::optional<Vec3> meet(const ImpactIn<Vec3>& impact, Vec3 rest);

private:
    std::optional<Vec3> way_along(Vec3 normal) const;
    bool presses_on(Vec3 way, Vec3 face) const;

    Vec3 intended_;
    Response response_;
    std::array<Vec3, 4> faces_; // The latest met, newest first: a floor, two walls and a spare.
};

} // namespace retick::detail
