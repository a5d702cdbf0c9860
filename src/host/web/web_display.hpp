#pragma once

#include "host/display.hpp"
#include "host/flags.hpp"
#include "host/system.hpp"
#include "render/gpu/renderer.hpp"

namespace retick::detail {

/// The page's canvas and its sound.
class WebDisplay final : public Display {
public:
    /// Throws if the GPU renderer was asked for and cannot start.
    WebDisplay(const Pack& pack, RendererChoice choice, System& system);

    Int2 pixels() const override { return size; }
    Int2 points() const override { return size; }
    Int2 most_points() const override { return {}; }
    void resize(Int2 /*points*/) override {}
    bool fullscreen() const override { return fills_screen; }
    void set_fullscreen(bool wanted) override;
    void take_text(bool wanted) override;
    void capture_mouse(bool wanted) override;
    void copy_text(const std::string& text) override;
    void show(const DrawList& list) override;
    void play(const Effects& effects, const Music& music, Volumes volumes) override;

    /// Starts the GPU renderer again, after the browser has given back a context that it took.
    void restore();

    /// Offers a frame as a PNG download.
    void save(const DrawList& list, const std::string& name);

    /// The next frames of sound: all the left samples, and then all the right.
    const float* mix(std::size_t frames);

    // The page sets these.
    Int2 size{1, 1};
    bool fills_screen = false;
    bool audible = false; ///< Until it is, sound effects are dropped, so that none burst out later.

private:
    void start_gpu(bool demanded);
    void paint_rgba(const DrawList& list);

    std::optional<GpuRenderer> gpu_;
    CpuRenderer cpu_;
    std::vector<Pixel> pixels_;
    Mixer mixer_;
    std::vector<float> mixed_;
    std::vector<float> channels_;
    bool takes_text_ = false;
    bool captures_mouse_ = false;
};

} // namespace retick::detail
