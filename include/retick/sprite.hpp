#pragma once

#include <retick/asset.hpp>

namespace retick {

/// A run of frames in a sheet. Frames count from 0, left to right and then down.
struct Animation {
    int first = 0;
    int count = 1;
    float fps = 10;
    bool loop = true; ///< Otherwise it holds its last frame.

    friend constexpr bool operator==(Animation, Animation) = default;
};

/// An image, or a sheet of equal frames with the animation that is playing. The frame follows from
/// the game's clock, so a sprite needs no updating. `World::animate` changes the animation.
struct Sprite {
    Asset image{};
    int columns = 1;
    int rows = 1;
    Animation animation{};
    int started = 0; ///< The tick on which the animation began.
};

} // namespace retick
