// A level, whichever editor made it. Groups, templates and external files are already resolved, and
// lengths are in pixels of the world.
#pragma once

#include "assets/image.hpp"

#include <retick/color.hpp>
#include <retick/tiles.hpp>

namespace retick::detail {

struct Map {
    /// How cells are laid out. Only orthogonal maps collide.
    struct Layout {
        enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

        Orientation orientation = Orientation::orthogonal;
        bool right_to_left = false; ///< The order of drawing, which shows where tiles overlap.
        bool bottom_up = false;
        bool stagger_x = false;
        bool stagger_even = false;
        int hexagon_side = 0;
    };

    /// A convex part of a tile's collision shape, from the top left of its cell, before any flip.
    struct Hull {
        static constexpr std::size_t max_corners = 8;

        std::vector<Vec2> corners{}; ///< From 3 to `max_corners`, clockwise on screen.
        bool one_way = false;
    };

    struct TileType {
        struct Frame {
            std::uint32_t tile = 0;
            int milliseconds = 0;
        };

        ImagePart picture{}; ///< With no image for a tile that is not drawn.
        Vec2 size{};         ///< As drawn. Its bottom left corner lies on that of its cell,
        Vec2 offset{};       ///< shifted by this.
        std::vector<Frame> frames{};
        std::vector<Hull> hulls{}; ///< For cells whose shape is `TileShape::custom`.
        std::string name{};        ///< Its class in Tiled, or an int grid value's name in LDtk.
        std::string properties{};  ///< A JSON object, or empty.
    };

    /// A tile that is not on a grid: an image layer, a tile object, or one of LDtk's rule-made
    /// tiles.
    struct Placed {
        Tile tile{};
        Rect area{};
        float rotation = 0; ///< Clockwise, about `pivot`.
        Vec2 pivot{};
        float opacity = 1;
        int object = -1; ///< In `objects`, if it shows one. It is not drawn if that is spawned.
    };

    /// A node of a tree of boxes around a layer's placed tiles, stored depth first.
    struct Branch {
        Rect area{};
        std::uint32_t next = 0; ///< The first node that is not below this one.
        int placed = -1;        ///< For a leaf.
    };

    /// `TileGrid::chunk_side` cells each way, row by row. Chunks with no tiles are left out.
    struct Chunk {
        Int2 first{}; ///< Its top left cell, a multiple of the side.
        std::vector<Tile> tiles{};
    };

    struct Layer {
        std::string name{};
        bool visible = true;
        int depth = 0; ///< Added to the canvas's layer: 1 for those in front of the entities.
        Color tint = Color::white; ///< With its opacity.
        Vec2 offset{};             ///< Of cell (0, 0), and of everything in `placed`.
        Vec2 parallax{1, 1};
        bool repeat_x = false; ///< For an image layer.
        bool repeat_y = false;

        Vec2 cell{};       ///< The size of one. Zero for a layer with no grid.
        PixelRect cells{}; ///< Those that the layer spans.
        std::vector<Chunk> chunks{};
        std::vector<Placed> placed{}; ///< Drawn after the cells, in order.
        std::vector<Branch> branches{};
    };

    struct Object {
        std::string id{}; ///< The editor's, which references and messages use.
        std::string name{};
        std::string kind{}; ///< Its class.
        Rect area{};        ///< Before rotation about its centre. Empty for a point.
        float rotation = 0;
        std::vector<Vec2> points{}; ///< Of a polygon or polyline, in the world.
        /// A JSON object, or empty. A colour is [r, g, b, a] from 0 to 1, a point [x, y] in the
        /// world, a file its name in the pack, an enum its value's name, another object
        /// {"$ref": id}, and something unset null.
        std::string properties{};
    };

    Layout layout{};
    Rect bounds{}; ///< What the editor would export as an image.
    Color background = Color::clear;
    Vec2 parallax_origin{};
    float reach = 0;               ///< No tile in a grid is drawn farther than this from its cell.
    std::vector<TileType> tiles{}; ///< By `Tile::id`. The first is the empty one.
    std::vector<Layer> layers{};   ///< From back to front.
    std::vector<Object> objects{};
    std::string properties{};
};

} // namespace retick::detail
