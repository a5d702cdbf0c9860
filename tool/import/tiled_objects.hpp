// A Tiled map's objects, with their templates applied.
#pragma once

#include "import/tiled_tilesets.hpp"

namespace retick::detail {

class TiledObjects {
public:
    /// `origin` is where the editor's position (0, 0) lies, which is not so on an isometric map.
    TiledObjects(Import& import, Map& map, TiledTilesets& tilesets, MapBudget& budget, Vec2 cell,
                 Vec2 origin)
        : import_(import), map_(map), tilesets_(tilesets), budget_(budget), cell_(cell),
          origin_(origin) {}

    /// Adds an object layer's objects to the map, and the pictures of its tile objects to `layer`.
    void add_all(const Json& group, Map::Layer& layer);

private:
    /// An object's fields, with what depends on the file that they came from worked out.
    struct Resolved {
        Json fields = Json::object();
        Json properties = Json::object();
    };

    const Resolved& template_named(const std::string& written);
    Resolved resolve(const Json& written);
    /// Returns its picture, if it has one that shows.
    std::optional<Map::Placed> add(const Resolved& resolved, Vec2 offset);
    bool isometric() const;
    Vec2 projected(Vec2 pos) const;

    Import& import_;
    Map& map_;
    TiledTilesets& tilesets_;
    MapBudget& budget_;
    Vec2 cell_;
    Vec2 origin_;
    std::map<std::string, Resolved> templates_;
};

} // namespace retick::detail
