// Seeing and lighting a scene in space. Lengths are in any unit, and the defaults suit metres.
#pragma once

#include <retick/asset.hpp>
#include <retick/color.hpp>
#include <retick/space.hpp>

namespace retick {

class World;

/// How a camera keeps behind its subject.
struct Chase {
    Vec3 offset{0, 4, 8}; ///< From the subject to the camera.
    Vec3 aim{};           ///< From the subject to what the camera looks at.
    float heading = 0;    ///< Turns both of those about y, as `Look3::rotation` turns the subject.
    float lag = 0.15f;    ///< The seconds that it takes to make up about two thirds of the way.
};

/// A view of space, for `Canvas::scene`.
struct Camera3 {
    Vec3 pos{0, 4, 8};
    Vec3 target{}; ///< The point in the middle of the view.
    Vec3 up{0, 1, 0};
    float fov = 1; ///< From the top edge to the bottom, in radians.
    /// Above 0, the view has no perspective, and shows this much from the top edge to the bottom.
    float orthographic = 0;
    float nearest = 0.1f; ///< It sees only what lies between these two depths.
    float farthest = 500;
    bool chasing = false; ///< Until this is set, `chase` jumps straight there.

    /// Call on every tick, after the subject has moved.
    void chase(const World& w, Vec3 subject, const Chase& how = {});

    /// Swings round the target, as dragging it by `angles` would, and multiplies the distance to
    /// it by `zoom`. It stops short of the poles.
    void orbit(Vec2 angles, float zoom = 1);

    /// What lies under `point` on a screen of size `screen`, for `World::raycast`.
    Ray ray(Vec2 point, Vec2 screen) const;

    /// Where `point` appears on a screen of size `screen`, unless it is behind the camera.
    std::optional<Vec2> to_screen(Vec3 point, Vec2 screen) const;
};

/// The light and air of a scene. `Canvas::light` adds lamps.
struct Lighting {
    Color ambient{0.5f, 0.5f, 0.55f}; ///< What faces down gets half of this.
    Color sun{0.65f, 0.62f, 0.55f};
    Vec3 to_sun{0.5f, 1, 0.35f};
    /// The sun casts shadows about this far round the camera's target. The less, the sharper they
    /// are, and 0 casts none.
    float shadows = 0;
    float fog_start = 0; ///< Things fade evenly into the fog between these two depths.
    float fog_end = 0;
    std::optional<Color> fog{}; ///< The game's background, unless this is given.
};

/// How a thing in space is drawn.
struct Look3 {
    Color color = Color::white; ///< Multiplies the texture. Less than opaque, it is see-through.
    Asset texture{};            ///< An image. Where it is transparent, what is behind shows.
    Vec2 repeat{1, 1};          ///< How many times the texture repeats across and down.
    /// About each axis, anticlockwise as seen from its tip: first z, then x, then y.
    Vec3 rotation{};
    Vec3 scale{1, 1, 1};
    bool smooth = true;     ///< Blend between the texture's pixels instead of showing squares.
    bool glows = false;     ///< It shows its own colours, whatever the light.
    bool two_sided = false; ///< Otherwise the back of a triangle is not drawn.
    bool shadow = true;     ///< It casts one, if it is opaque.
};

/// Which of its animations a model is playing. The pose follows from the game's clock.
struct Pose {
    std::string_view animation{}; ///< With none, the model is at rest.
    float start = 0;              ///< The `World::time` at which it began.
    float speed = 1;
    bool loop = true; ///< Otherwise it holds its end.
};

} // namespace retick
