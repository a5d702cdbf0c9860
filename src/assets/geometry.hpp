// Triangles, as both renderers take them.
#pragma once

#include <retick/mesh.hpp>

namespace retick::detail {

struct Geometry {
    /// Well past what a small game draws at all, and low enough that sizes fit 32 bits.
    static constexpr std::size_t max_vertices = std::size_t{1} << 24;

    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Three to a triangle, anticlockwise from its front.

    // `finish` sets the rest.
    Vec3 low{}; ///< With `high`, the corners of a box round it.
    Vec3 high{};
    bool colored = false;      ///< Some vertex is not white.
    bool translucent = false;  ///< Some vertex is not opaque.
    std::uint64_t content = 0; ///< A digest, by which a renderer knows what it has seen before.

    /// Makes the normals that are zero and measures the whole. Throws if an index is out of range,
    /// a number is not finite or there is too much.
    void finish();
};

} // namespace retick::detail
