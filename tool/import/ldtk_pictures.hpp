// How LDtk lays a picture over an entity of another size.
#pragma once

#include "import/map_building.hpp"

namespace retick::detail {

/// Part of an image, and where it is drawn.
struct Piece {
    PixelRect source;
    Rect area;
};

/// `pivot` is from (0, 0) to (1, 1). `definition` is the entity's, which names the way to do it.
std::vector<Piece> entity_pieces(const Json& definition, PixelRect picture, Rect area, Vec2 pivot);

} // namespace retick::detail
