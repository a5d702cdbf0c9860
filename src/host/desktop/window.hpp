#pragma once

#include "host/desktop/gl_window.hpp"
#include "host/desktop/speaker.hpp"
#include "host/desktop/video.hpp"
#include "host/display.hpp"
#include "host/preferences.hpp"
#include "host/run.hpp"

namespace retick::detail {

/// A resizable window, and the speaker that goes with it.
class Window : public Display {
public:
    /// Throws if there is no display, or if the GPU renderer was asked for and cannot start.
    Window(Run& run, const Preferences& preferences);

    /// Takes its sounds from another pack from now on.
    void use_pack(const Pack& pack) { speaker_.emplace(pack); }

    float density() const { return SDL_GetWindowPixelDensity(window_); }
    bool visible() const;

    /// The time from one refresh of its display to the next.
    std::chrono::nanoseconds frame_time() const;

    /// Whether `show` waits for the display.
    bool synchronized() const { return synchronized_; }

    Int2 pixels() const override;
    Int2 points() const override;
    Int2 most_points() const override;
    void resize(Int2 points) override { SDL_SetWindowSize(window_, points.x, points.y); }
    bool fullscreen() const override {
        return (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
    }
    void set_fullscreen(bool wanted) override { SDL_SetWindowFullscreen(window_, wanted); }
    void take_text(bool wanted) override;
    void capture_mouse(bool wanted) override { SDL_SetWindowRelativeMouseMode(window_, wanted); }
    void copy_text(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }
    void show(const DrawList& list) override;
    void play(const Effects& effects, const Music& music, Volumes volumes) override {
        speaker_->play(effects, music, volumes);
    }

private:
    void try_gpu(Run& run, const char* title, Int2 size, SDL_WindowFlags flags);

    Video video_;
    Subsystem gamepads_{SDL_INIT_GAMEPAD};
    std::optional<Speaker> speaker_;
    // One or the other owns the window.
    std::optional<GlWindow> gpu_;
    Owned<SDL_Window, SDL_DestroyWindow> plain_;
    SDL_Window* window_ = nullptr;
    bool synchronized_ = false;
    std::optional<CpuRenderer> cpu_;
    std::vector<Pixel> pixels_;
};

} // namespace retick::detail
