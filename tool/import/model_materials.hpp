// assimp's materials as the renderers take them.
#pragma once

#include "import/model_source.hpp"

#include <assimp/scene.h>

#include <map>

namespace retick::detail {

struct ModelMaterial {
    Model::Part part{}; ///< With no geometry.
    bool clear = false; ///< None of it would show.
    unsigned uv_set = 0;
    Affine uv_change{}; ///< To do to each vertex's (u, v, 0).
};

class Materials {
public:
    Materials(Import& import, const ModelSource& source, const aiScene& scene)
        : import_(import), source_(source), scene_(scene) {}

    /// Its texture is imported when it is first asked for.
    const ModelMaterial& at(unsigned index);

    /// As a paint program would show it.
    Color shown(const aiColor4D& color) const;

private:
    ModelMaterial from_gltf(const aiMaterial& given);
    ModelMaterial from_mtl(const aiMaterial& given);
    void add_texture(Model::Part& part, const std::string& name, std::optional<float> cutoff);

    struct Texture {
        ImagePart image;
        bool holes;
    };

    Import& import_;
    const ModelSource& source_;
    const aiScene& scene_;
    std::map<unsigned, ModelMaterial> materials_;
    std::map<std::pair<std::string, std::optional<float>>, Texture>
        textures_; // By name and cutoff.
    std::uint64_t pixel_count_ = 0;
};

} // namespace retick::detail
