// Draws a simulation: runs its `draw` hooks and lays the result out in a window.
#pragma once

#include "draw/corrections.hpp"
#include "draw/cosmetics.hpp"
#include "draw/recorder.hpp"

#include <functional>

namespace retick::detail {

class Stage {
public:
    explicit Stage(const Simulation& simulation);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// Call before a tick whose result will be drawn, for its motion to be smoothed.
    void before_tick() { smoothing_.remember(); }

    /// How far the mouse has moved since the last tick, for first-person views to show at once.
    void set_unseen_look(Vec2 motion) { smoothing_.unseen_look = motion; }

    /// Call after every tick.
    void after_tick() { after_tick(simulation_.effects()); }

    /// The same for a match, which has left out the effects that were shown before.
    void after_tick(const Effects& effects) { cosmetics_.after_tick(effects); }

    Corrections& corrections() { return corrections_; }

    /// Draws the host's own things over the game.
    using Overlay = std::function<void(Canvas&)>;

    /// Records the frame that lies `blend` of the way from the tick before the last to the last.
    void record(DrawList& list, Int2 window, float blend, const Overlay& overlay = {});

    /// Of the last frame.
    const Viewpoint& viewpoint() const { return viewpoint_; }

    KeyLabels labels;
    /// A second world for `draw` hooks to read, if there is one.
    const Simulation* ghost = nullptr;

private:
    void draw_game(float blend);
    void draw_entities(Canvas& canvas, std::uint32_t kind);
    void draw_entity(Canvas& canvas, std::uint32_t kind, std::uint32_t index);
    void draw_debug_shapes(Canvas& canvas);

    const Simulation& simulation_;
    Smoothing smoothing_;
    Corrections corrections_{simulation_, smoothing_};
    float blend_ = 1;
    Cosmetics cosmetics_;
    Recorder recorder_;
    Viewpoint viewpoint_;
    std::vector<std::uint32_t> in_view_;
};

} // namespace retick::detail
