// Shapes in space that a game makes in code.
#pragma once

#include <retick/color.hpp>
#include <retick/space.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace retick {
namespace detail {
struct Geometry;
}

/// A corner of a mesh's triangles.
struct Vertex {
    Vec3 pos{};
    Vec3 normal{}; ///< Left zero, it is made from the triangles that share the vertex.
    Vec2 uv{};     ///< Its place in the texture: (0, 0) is the top left corner. Textures repeat.
    Color color = Color::white;
};

/// Triangles for `Canvas::mesh`. A mesh never changes, and copies of it share their memory. It is
/// not state: keep it in a `static const`, or make it in `draw` if it changes with the state.
class Mesh {
public:
    /// Each three indices are a triangle, anticlockwise as seen from its front. With no indices,
    /// each three vertices are.
    explicit Mesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices = {});

private:
    friend class Canvas;
    std::shared_ptr<const detail::Geometry> geometry_;
};

} // namespace retick
