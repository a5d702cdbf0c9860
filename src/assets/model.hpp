// Meshes on a tree of nodes, with the animations that move them.
#pragma once

#include "assets/geometry.hpp"
#include "assets/image.hpp"
#include "math/affine.hpp"

namespace retick::detail {

struct Model {
    /// A node's parent comes before it. The first is the root, and has none.
    struct Node {
        std::uint32_t parent = 0;
        Affine rest{}; ///< From its own space to its parent's.
    };

    /// A node that skins follow.
    struct Joint {
        std::uint32_t node = 0;
        Affine bind{}; ///< From a skin's space to the node's.
    };

    struct Weight {
        std::uint32_t joint = 0;
        float share = 0;
    };

    /// One mesh under one node, with one material.
    struct Part {
        static constexpr std::size_t weights_per_vertex = 4;

        Geometry geometry{};
        Color color = Color::white; ///< Its `a` is 1 unless the material blends.
        ImagePart texture{};        ///< A whole image. `source.pixels` is null if there is none.
        bool smooth = true;         ///< The texture is filtered.
        bool two_sided = false;
        bool unlit = false;
        bool cutout = false; ///< Each pixel of the texture is opaque or else clear.
        bool blends = false;
        std::uint32_t node = 0;
        std::vector<Weight> weights{}; ///< Greatest first for each vertex. None without a skin.
    };

    /// A position or a scale in x, y and z, or a turn as a quaternion.
    struct Key {
        float x = 0;
        float y = 0;
        float z = 0;
        float w = 0;
    };

    enum class Curve : std::uint8_t { step, linear, cubic, count };

    struct Track {
        Curve curve = Curve::linear;
        std::vector<float> times{}; ///< In seconds and in order. There is at least one.
        /// One for each time, or three if cubic: the slope on the way in, the value, the slope out.
        std::vector<Key> keys{};
    };

    /// What takes the place of one node's `rest`.
    struct Channel {
        std::uint32_t node = 0;
        Track position{};
        Track turn{};
        Track scale{};
    };

    struct Animation {
        std::string name{};
        float seconds = 0;
        std::vector<Channel> channels{};
    };

    std::vector<Part> parts{};
    Vec3 low{}; ///< With `high`, the corners of a box round the whole at rest.
    Vec3 high{};
    std::vector<Node> nodes{};
    std::vector<Joint> joints{};
    std::vector<Animation> animations{};

    /// Finishes each part's geometry. Throws if an index is out of range or a number is not finite.
    void finish();
};

} // namespace retick::detail
