#pragma once

#include <retick/asset.hpp>

namespace retick {

/// A run of frames in a sheet. Frames count from 0, left to right and then down.
struct Animation {
    int first = 0;
    int count = 1;
    float fps = 10;
    bool loop = true; ///< Otherwise it holds its last frame.

    int tag = 0; ///< Set by `World::animate` for a sheet's own animation.

    friend constexpr bool operator==(Animation, Animation) = default;
};

/// An image cut into columns and rows, or an Aseprite file, with the animation that is playing. An
/// Aseprite file plays all its frames until it is given another animation. The frame follows from
/// the game's clock, so a sprite needs no updating. `World::animate` changes the animation.
struct Sprite {
    Asset image{};
    int columns = 1;
    int rows = 1;
    Animation animation{};
    int started = 0; ///< The tick on which the animation began.
};

} // namespace retick
