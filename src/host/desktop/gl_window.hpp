#pragma once

#include "host/desktop/sdl.hpp"
#include "render/gpu/renderer.hpp"

namespace retick::detail {

/// A hidden window with an OpenGL context and the GPU renderer in it.
class GlWindow {
public:
    /// Throws "the GPU renderer cannot start (cause)".
    GlWindow(const char* title, Int2 size, SDL_WindowFlags flags);

    SDL_Window* window() const { return window_.get(); }

    /// Makes its context the current one.
    GpuRenderer& renderer();

private:
    void open(const char* title, Int2 size, SDL_WindowFlags flags, SDL_GLProfile profile);

    Owned<SDL_Window, SDL_DestroyWindow> window_;
    Owned<SDL_GLContextState, SDL_GL_DestroyContext> context_;
    std::optional<GpuRenderer> renderer_;
};

} // namespace retick::detail
