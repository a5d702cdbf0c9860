// Seeing a 2D level from inside. The floor plan is a tile layer, with the same units and the same
// collision as ever; heights are in those units too, upwards from the floor. A length that is
// "in cells" counts cell widths.
#pragma once

#include <retick/asset.hpp>
#include <retick/color.hpp>
#include <retick/geometry.hpp>

#include <span>

namespace retick {

struct TileLayer;

/// How the cells with one tile id look. A texture covers one cell, and repeats up a wall.
struct Block {
    /// None for open floor. Where it is at most half opaque, what is behind shows. A wall with
    /// such holes has no top, and only its faces that are turned to the eye.
    Asset wall{};
    float height = 2; ///< Of the wall, in cells.
    Asset floor{};    ///< Under a wall, it also covers the wall's top. None shows the fog.
    Asset ceiling{};  ///< None shows the sky.
    float light = 1;  ///< From 0 to 1, for what is in the cell and the walls that face it.
};

/// What a first-person view shows besides the level's plan.
struct Scenery {
    std::span<const Block> blocks{}; ///< By `Tile::id`. An id past the end is open and bare.
    float ceiling = 2;               ///< Its height, in cells.
    Asset sky{}; ///< A panorama: once round, and from straight up to the horizon.
    Color fog = Color::black;
    float sight = 20; ///< In cells. Things fade evenly into the fog up to here, at most 4096.
    /// Ids from 0 to 255 that multiply the light of the plan's cells with the same coordinates.
    const TileLayer* light = nullptr;
};

/// Where a first-person view is seen from. `FirstPerson::eye` makes one.
struct Eye {
    Vec2 pos{};
    float height = 16;
    float angle = 0;   ///< The way it faces, as `direction` takes it.
    float pitch = 0;   ///< Upwards, in radians, up to 1 either way. Walls stay upright.
    float fov = 1.15f; ///< From the left edge to the right, in radians.

    // What the last tick changed, so that frames between ticks can take part of it back.
    Vec2 moved{};
    float rose = 0;
    float turned = 0; ///< By keys or a stick.
    /// Radians for each unit of mouse motion. Motion that no tick has seen yet shows at once.
    float look_rate = 0;
};

/// How a sprite stands in a first-person view. It always turns to face the eye.
struct Billboard {
    float height = 16; ///< Its width follows from its picture.
    float z = 0;       ///< Of its bottom edge.
    /// For a sheet with a row for each of eight sides: the way it faces. The rows go round from
    /// the front, clockwise as seen from above. The animation counts frames within a row. An
    /// Aseprite file has its frames in eight equal runs instead.
    float facing = 0;
    bool eight_sides = false;
    Color tint = Color::white; ///< Half opaque or less, it hides the sprite.
    bool glows = false;        ///< The cell's light does not dim it.
};

} // namespace retick
