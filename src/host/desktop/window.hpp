#pragma once

#include "host/desktop/speaker.hpp"
#include "host/display.hpp"
#include "host/preferences.hpp"
#include "host/run.hpp"
#include "render/cpu/renderer.hpp"

namespace retick::detail {

/// A resizable window, and the speaker that goes with it.
class Window final : public Display {
public:
    /// Throws if there is no display.
    Window(Run& run, const Preferences& preferences);

    float density() const { return SDL_GetWindowPixelDensity(window_.get()); }
    bool visible() const;

    /// The time from one refresh of its display to the next.
    std::chrono::nanoseconds frame_time() const;

    /// Whether `show` waits for the display.
    bool synchronized() const { return synchronized_; }

    Int2 pixels() const override;
    Int2 points() const override;
    Int2 most_points() const override;
    void resize(Int2 points) override { SDL_SetWindowSize(window_.get(), points.x, points.y); }
    bool fullscreen() const override {
        return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    }
    void set_fullscreen(bool wanted) override { SDL_SetWindowFullscreen(window_.get(), wanted); }
    void take_text(bool wanted) override;
    void capture_mouse(bool wanted) override {
        SDL_SetWindowRelativeMouseMode(window_.get(), wanted);
    }
    void show(const DrawList& list) override;
    void play(const Effects& effects, const Music& music, Volumes volumes) override {
        speaker_.play(effects, music, volumes);
    }

private:
    static SDL_InitFlags video_flags();

    Subsystem video_{video_flags()};
    Subsystem gamepads_{SDL_INIT_GAMEPAD};
    Owned<SDL_Window, SDL_DestroyWindow> window_;
    bool synchronized_ = false;
    Speaker speaker_;
    CpuRenderer cpu_;
    std::vector<Pixel> pixels_;
};

} // namespace retick::detail
