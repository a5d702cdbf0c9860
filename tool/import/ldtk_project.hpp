// The definitions in an LDtk project, which its levels refer to by number.
#pragma once

#include "import/map_building.hpp"

namespace retick::detail {

class LdtkProject {
public:
    explicit LdtkProject(Import& import);

    const Json& json() const { return json_; }
    MapBudget& budget() { return budget_; }

    /// From one of the lists in "defs", by the number in the field `key` of `user`.
    const Json& definition(std::string_view list, const Json& user, std::string_view key) const;

    /// A tileset's image, which is imported when it is first needed.
    const ImagePart& image(const Json& tileset);
    ImagePart background(const Json& level);

    /// The level itself, or else the contents of the file that it was saved to.
    const Json& contents(const Json& level);

    /// The fields of a level or an entity. Points are cells of a grid whose corner is `origin`.
    std::string properties(const Json& owner, Vec2 origin, float cell);

private:
    Json value_of(std::string_view type, const Json& value, Vec2 origin, float cell) const;

    Import& import_;
    Json json_;
    MapBudget budget_;
    std::map<const Json*, ImagePart> images_;
    std::map<std::filesystem::path, Json> level_files_;
};

} // namespace retick::detail
