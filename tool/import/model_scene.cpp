#include "import/model_scene.hpp"

#include "assets/archive.hpp"
#include "draw/pose.hpp"

#include <retick/text.hpp>

#include <numeric>

namespace retick::detail {
namespace {

/// Of each, over all the parts, with a mesh counted once for each node that shows it. They then
/// take about 400 MB.
constexpr std::size_t max_vertices = std::size_t{1} << 22;
constexpr std::size_t max_triangles = std::size_t{1} << 22;
constexpr std::size_t max_parts = 65536;

constexpr std::size_t slots = Model::Part::weights_per_vertex;

Vec3 vec3_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }

Affine affine_of(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

Model::Key key_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Model::Key key_of(const aiQuaternion& q) { return {q.x, q.y, q.z, q.w}; }

/// assimp gives the three keys of a cubic time one after another.
template <class Key> Model::Track track_of(std::span<Key> keys, double ticks_per_second) {
    Model::Track track;
    for (const Key& key : keys) {
        const bool cubic = key.mInterpolation == aiAnimInterpolation_Cubic_Spline;
        if (cubic) track.curve = Model::Curve::cubic;
        if (key.mInterpolation == aiAnimInterpolation_Step) track.curve = Model::Curve::step;
        if (!cubic || track.keys.size() % 3 == 0)
            track.times.push_back(static_cast<float>(key.mTime / ticks_per_second));
        track.keys.push_back(key_of(key.mValue));
    }
    return track;
}

void measure(Model& model) {
    Poser poser;
    poser.pose(model, {}, 0, false);
    Geometry whole;
    Geometry skin;
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        const bool skinned = poser.skinned(part);
        if (skinned) poser.skin(part, skin);
        const Affine place = skinned ? Affine{} : poser.place(part);
        for (const Vertex& vertex : (skinned ? skin : model.parts[part].geometry).vertices)
            whole.vertices.push_back({place(vertex.pos)});
    }
    whole.finish();
    model.low = whole.low;
    model.high = whole.high;
}

class Builder {
public:
    Builder(const aiScene& scene, Materials& materials) : scene_(scene), materials_(materials) {}

    Model build() {
        add_nodes();
        for (std::uint32_t index = 0; index < nodes_.size(); ++index)
            for (const unsigned mesh : std::span(nodes_[index]->mMeshes, nodes_[index]->mNumMeshes))
                add_part(*scene_.mMeshes[mesh], index);
        if (model_.parts.empty()) throw Error("it has no triangles to show");
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
            add_animation(*animation);
        model_.finish();
        measure(model_);
        return std::move(model_);
    }

private:
    /// Level by level, so that parents come first.
    void add_nodes() {
        nodes_ = {scene_.mRootNode};
        model_.nodes.resize(1);
        for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
            const aiNode& node = *nodes_[index];
            model_.nodes[index].rest = affine_of(node.mTransformation);
            node_numbers_[node.mName.C_Str()] = index;
            nodes_.insert(nodes_.end(), node.mChildren, node.mChildren + node.mNumChildren);
            model_.nodes.resize(nodes_.size(), {.parent = index});
        }
    }

    void add_part(const aiMesh& mesh, std::uint32_t node) {
        std::vector<std::uint32_t> corners;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
            if (face.mNumIndices == 3)
                corners.insert(corners.end(), face.mIndices, face.mIndices + 3);
        if (corners.empty()) return;
        const ModelMaterial& material = materials_.at(mesh.mMaterialIndex);
        if (material.clear) return;

        // With no normals a mesh is flat, so its triangles must not share vertices.
        std::vector<std::uint32_t> sources(mesh.HasNormals() ? mesh.mNumVertices : corners.size());
        std::iota(sources.begin(), sources.end(), 0u);
        if (!mesh.HasNormals()) std::swap(sources, corners);
        vertex_count_ += sources.size();
        triangle_count_ += corners.size() / 3;
        if (vertex_count_ > max_vertices || triangle_count_ > max_triangles ||
            model_.parts.size() == max_parts)
            throw Error(join("it is too large: a model has at most ", max_vertices, " vertices, ",
                             max_triangles, " triangles and ", max_parts, " meshes"));

        Model::Part& part = model_.parts.emplace_back(material.part);
        part.node = node;
        part.geometry.indices = std::move(corners);
        const std::vector<Weights> weights = weights_of(mesh);
        for (const std::uint32_t source : sources) {
            part.geometry.vertices.push_back(vertex_of(mesh, source, material));
            if (!weights.empty())
                part.weights.insert(part.weights.end(), weights[source].begin(),
                                    weights[source].end());
        }
    }

    Vertex vertex_of(const aiMesh& mesh, std::uint32_t index, const ModelMaterial& material) const {
        Vertex vertex{vec3_of(mesh.mVertices[index])};
        if (mesh.HasNormals()) vertex.normal = normalize(vec3_of(mesh.mNormals[index]));
        if (mesh.HasTextureCoords(material.uv_set)) {
            const aiVector3D& given = mesh.mTextureCoords[material.uv_set][index];
            const Vec3 uv = material.uv_change({given.x, 1 - given.y, 0}); // assimp's v points up.
            vertex.uv = {uv.x, uv.y};
        }
        if (mesh.HasVertexColors(0)) vertex.color = materials_.shown(mesh.mColors[0][index]);
        if (!material.part.blends) vertex.color.a = 1;
        return vertex;
    }

    using Weights = std::array<Model::Weight, slots>;

    /// The greatest for each vertex, scaled to add up to 1. Empty if the mesh has no skin.
    std::vector<Weights> weights_of(const aiMesh& mesh) {
        std::vector<Weights> all;
        std::uint32_t joint = 0;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto given = std::span(bone->mWeights, bone->mNumWeights);
            if (std::ranges::none_of(given, [](const auto& one) { return one.mWeight > 0; }))
                continue;
            all.resize(mesh.mNumVertices);
            joint = joint_of(*bone);
            for (const aiVertexWeight& one : given) {
                Weights& weights = all.at(one.mVertexId);
                if (one.mWeight > weights.back().share) weights.back() = {joint, one.mWeight};
                for (std::size_t slot = slots - 1;
                     slot > 0 && weights[slot].share > weights[slot - 1].share; --slot)
                    std::swap(weights[slot], weights[slot - 1]);
            }
        }
        for (Weights& weights : all) {
            if (weights.front().share == 0) weights.front() = {joint, 1};
            float sum = 0;
            for (const Model::Weight& weight : weights) sum += weight.share;
            for (Model::Weight& weight : weights) weight.share /= sum;
        }
        return all;
    }

    /// Parts that have the same skin share its joints.
    std::uint32_t joint_of(const aiBone& bone) {
        const Model::Joint joint{node_numbers_.at(bone.mName.C_Str()),
                                 affine_of(bone.mOffsetMatrix)};
        const auto [entry, fresh] = joint_numbers_.emplace(archive(joint), model_.joints.size());
        if (fresh) model_.joints.push_back(joint);
        return entry->second;
    }

    void add_animation(const aiAnimation& given) {
        Model::Animation& animation =
            model_.animations.emplace_back(Model::Animation{given.mName.C_Str()});
        for (const aiNodeAnim* moved : std::span(given.mChannels, given.mNumChannels)) {
            const double rate = given.mTicksPerSecond;
            animation.channels.push_back(
                {node_numbers_.at(moved->mNodeName.C_Str()),
                 track_of(std::span(moved->mPositionKeys, moved->mNumPositionKeys), rate),
                 track_of(std::span(moved->mRotationKeys, moved->mNumRotationKeys), rate),
                 track_of(std::span(moved->mScalingKeys, moved->mNumScalingKeys), rate)});
            const auto& [node, position, turn, scale] = animation.channels.back();
            for (const Model::Track* track : {&position, &turn, &scale})
                for (const float time : track->times)
                    animation.seconds = max(animation.seconds, time);
        }
        // assimp lists them in the order of a hash table.
        std::ranges::sort(animation.channels, {}, &Model::Channel::node);
    }

    const aiScene& scene_;
    Materials& materials_;
    Model model_;
    std::vector<const aiNode*> nodes_;
    std::map<std::string, std::uint32_t> node_numbers_;
    std::map<Bytes, std::uint32_t> joint_numbers_;
    std::size_t vertex_count_ = 0;
    std::size_t triangle_count_ = 0;
};

} // namespace

Model model_of(const aiScene& scene, Materials& materials) {
    return Builder(scene, materials).build();
}

} // namespace retick::detail
