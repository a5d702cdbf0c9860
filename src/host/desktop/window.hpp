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
    float density() const { return SDL_GetWindowPixelDensity(window_.get()); }
    bool visible() const;

    /// The time from one refresh of its display to the next.
    std::chrono::nanoseconds frame_time() const;

    /// Whether `show` waits for the display.
    bool synchronized() const { return synchronized_; }

    void show(Image picture);
    void take_text(bool wanted);
    void toggle_fullscreen();

private:
    Subsystem video_{SDL_INIT_VIDEO};
    Subsystem gamepads_{SDL_INIT_GAMEPAD};
    Owned<SDL_Window, SDL_DestroyWindow> window_;
    bool synchronized_ = false;
};

} // namespace retick::detail
