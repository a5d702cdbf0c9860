// Draws space, with one instanced call for each batch.
#pragma once

#include "draw/draw_list.hpp"
#include "render/gpu/gl.hpp"

#include <map>

namespace retick::detail {

class Meshes {
public:
    explicit Meshes(Gl& gl);

    void begin_frame(const DrawList& list);

    /// `framebuffer` needs a depth image. It is bound again afterwards.
    void draw(const Space& space, PixelRect area, GLuint framebuffer, Int2 size);

private:
    struct Program {
        Program(const Gl& gl, bool cutouts);

        GLuint name;
        GLint lens;
        GLint material;
        GLint space;
        GLint lamps;
    };

    /// A geometry on the graphics card.
    struct Loaded {
        GLuint array;
        GLuint vertices;
        GLuint indices;
        std::int64_t first_frame;
        std::int64_t last_frame;
    };

    void draw(const Space& space, const Sight& sight, Int2 size, bool lit);
    void use(const Program& program, const Space& space, const Sight& sight, Int2 size) const;
    void set_material(const Program& program, const Material& material, bool lit);
    void bind(const Geometry& geometry);
    /// Returns the number of its last level.
    int bind(const Mipmaps& texture);

    Gl& gl_;
    /// Only the second can discard, which keeps a card from testing depth early.
    std::array<Program, 2> programs_;
    GLuint instances_;
    GLuint shadow_map_;
    GLuint shadow_target_;
    GLuint blank_;
    const DrawList* list_ = nullptr;
    std::int64_t frame_ = 0;
    std::uint64_t epoch_ = 0;
    std::map<std::uint64_t, Loaded> geometries_;
    std::vector<Loaded> spares_;
    std::map<const Mipmaps*, GLuint> textures_;
};

} // namespace retick::detail
