#pragma once

#include "draw/draw_list.hpp"
#include "host/desktop/sdl.hpp"

#include <retick/game.hpp>

#include <chrono>
#include <optional>

namespace retick::detail {

/// A resizable window that shows finished pictures.
class Window {
public:
    /// Throws if there is no display.
    Window(const Settings& settings, std::optional<Int2> size, bool fullscreen);

    Int2 pixels() const;
    Int2 points() const;

    /// The multiples of a game's size that fit on this display.
    std::vector<Int2> sizes_for(const Settings& settings) const;

    float density() const { return SDL_GetWindowPixelDensity(window_.get()); }
    bool visible() const;
    bool fullscreen() const {
        return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    }

    /// The time from one refresh of its display to the next.
    std::chrono::nanoseconds frame_time() const;

    /// Whether `show` waits for the display.
    bool synchronized() const { return synchronized_; }

    void show(Image picture);
    void take_text(bool wanted);
    void capture_mouse(bool wanted) { SDL_SetWindowRelativeMouseMode(window_.get(), wanted); }
    void set_fullscreen(bool wanted) { SDL_SetWindowFullscreen(window_.get(), wanted); }
    void resize(Int2 points) { SDL_SetWindowSize(window_.get(), points.x, points.y); }

private:
    static SDL_InitFlags video_flags();

    Subsystem video_{video_flags()};
    Subsystem gamepads_{SDL_INIT_GAMEPAD};
    Owned<SDL_Window, SDL_DestroyWindow> window_;
    bool synchronized_ = false;
};

} // namespace retick::detail
