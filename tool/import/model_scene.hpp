#pragma once

#include "import/model_materials.hpp"

namespace retick::detail {

/// assimp's nodes, meshes, skins and animations as a finished `Model`. Throws if it has no
/// triangles, or too many.
Model model_of(const aiScene& scene, Materials& materials);

} // namespace retick::detail
