// Turning a map asset into state.
#pragma once

#include "assets/pack.hpp"

#include <retick/game.hpp>

namespace retick::detail {

Tilemap tilemap_of(const Pack& pack, Asset asset);

/// The kind that an object's class names, in any letter case, or null.
const Kind* kind_named(const GameDefinition& game, std::string_view name);

} // namespace retick::detail
