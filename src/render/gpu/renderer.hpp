// Paints draw lists on the graphics card, with the OpenGL context that is current.
#pragma once

#include "render/cpu/renderer.hpp"
#include "render/gpu/meshes.hpp"
#include "render/gpu/quads.hpp"

namespace retick::detail {

class GpuRenderer {
public:
    /// Throws if the context cannot run it.
    explicit GpuRenderer(GlLookup lookup);

    /// What the driver calls the card.
    std::string_view device() const;

    /// Paints the frame into the context's own framebuffer.
    void show(const DrawList& list);

    /// Paints the frame into `pixels`, row by row with no gaps.
    void render(const DrawList& list, std::vector<Pixel>& pixels);

    /// How many the last frame took.
    int draw_calls() const { return gl_.draw_calls; }

private:
    /// An image to paint on.
    struct Target {
        GLuint framebuffer = 0;
        GLuint color = 0;
        GLuint depth = 0;
        Int2 size{};
        Int2 depth_size{};
    };

    struct Finisher {
        std::string source;
        GLuint program = 0;
        GLint frame = 0;
    };

    void paint(const DrawList& list);
    void paint(const DrawList& list, const Pass& pass, Target& target);
    void paint_on_cpu(const DrawList& list, const Command& command, Int2 size);
    void bind(Target& target, Int2 size);
    void add_depth(Target& target);
    void finish(const DrawList& list, bool to_window);

    Gl gl_;
    Quads quads_;
    std::optional<Meshes> meshes_; // Its shaders take time to compile, so a flat game does without.
    std::vector<Target> passes_;
    Target finished_;
    std::vector<Finisher> finishers_;
    GLuint no_attributes_;

    // For first-person views, and pictures too large for the card.
    std::optional<CpuRenderer> cpu_;
    Pass cpu_pass_;
    std::vector<Pixel> cpu_pixels_;
    GLuint cpu_texture_;
};

/// Whether a driver's name for its card is that of an imitation, which the CPU renderer outruns.
bool is_software(std::string_view device);

} // namespace retick::detail
