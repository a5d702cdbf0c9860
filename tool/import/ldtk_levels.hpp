// One map made of LDtk's levels: a single one, or all those of a world.
#pragma once

#include "import/ldtk_project.hpp"

namespace retick::detail {

class LdtkLevels {
public:
    explicit LdtkLevels(LdtkProject& project);

    /// Puts a level in front of those added so far, with its top left at `corner`.
    void add(const Json& level, Vec2 corner);

    Map take();

private:
    /// Where the lengths in a layer lie, once it is scaled for parallax.
    struct Frame {
        int grid = 1;
        float scale = 1;
    };

    void add_background(const Json& level, Vec2 corner);
    void add_layer(const Json& instance, Rect level);
    void add_values(const Json& instance, const Json& definition, Map::Layer& layer,
                    CellWriter& cells);
    void add_tiles(const Json& instance, const Json& definition, Frame frame, Map::Layer& layer,
                   CellWriter& cells);
    void add_entity(const Json& entity, Frame frame, Map::Layer& layer);
    void place(Map::Layer& layer, const Map::Placed& placed);
    Tile picture(const ImagePart& image, PixelRect area, float scale = 1);
    Tile tileset_tile(const Json& tileset, const Json& tile, float scale);

    LdtkProject& project_;
    Map map_;
    std::vector<Vec2> corners_; // Of the levels.
    std::map<std::tuple<std::string, std::array<int, 4>, float>, std::uint16_t> ids_;
};

} // namespace retick::detail
