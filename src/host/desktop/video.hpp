#pragma once

#include "host/desktop/sdl.hpp"

namespace retick::detail {

/// Keeps SDL's video running. With no display it makes windows that nobody can see.
class Video {
public:
    /// Whether a player could see a window, or has asked for those that nobody can.
    bool has_display() const {
        const char* wanted = SDL_getenv(SDL_HINT_VIDEO_DRIVER);
        return subsystem_.running() &&
               (SDL_GetCurrentVideoDriver() != std::string_view("offscreen") || wanted != nullptr ||
                SDL_getenv("SDL_VIDEODRIVER") != nullptr);
    }

private:
    static SDL_InitFlags flags() {
#ifdef SDL_PLATFORM_LINUX
        // Wayland cannot work without this folder, and its library says so on stderr when tried.
        if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("SDL_VIDEODRIVER") == nullptr)
            SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm,offscreen",
                                    SDL_HINT_DEFAULT);
#endif
        return SDL_INIT_VIDEO;
    }

    Subsystem subsystem_{flags()};
};

} // namespace retick::detail
