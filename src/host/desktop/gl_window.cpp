#include "host/desktop/gl_window.hpp"

namespace retick::detail {

GlWindow::GlWindow(const char* title, Int2 size, SDL_WindowFlags flags) {
    // Desktops have the first, and small boards only the second.
    open(title, size, flags, SDL_GL_CONTEXT_PROFILE_CORE);
    if (!context_) open(title, size, flags, SDL_GL_CONTEXT_PROFILE_ES);
    try {
        if (!context_) throw Error(SDL_GetError());
        renderer_.emplace(SDL_GL_GetProcAddress);
    } catch (const Error& error) {
        throw Error(join("the GPU renderer cannot start (", error.what(), ")"));
    }
}

void GlWindow::open(const char* title, Int2 size, SDL_WindowFlags flags, SDL_GLProfile profile) {
    window_.reset();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, static_cast<int>(profile));
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, profile == SDL_GL_CONTEXT_PROFILE_ES ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_.reset(
        SDL_CreateWindow(title, size.x, size.y, flags | SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN));
    if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
}

GpuRenderer& GlWindow::renderer() {
    SDL_GL_MakeCurrent(window_.get(), context_.get());
    return *renderer_;
}

} // namespace retick::detail
