#include "draw/stage.hpp"

#include "draw/viewport.hpp"

#include <limits>

namespace retick::detail {

Stage::Stage(const Simulation& simulation)
    : simulation_(simulation), smoothing_(simulation), cosmetics_(simulation),
      recorder_(simulation, smoothing_, labels) {
    after_tick();
}

void Stage::record(DrawList& list, Int2 window, float blend, const Overlay& overlay) {
    const Settings& settings = simulation_.game().settings;
    const Viewport viewport = Viewport::fit(settings, window);
    const Vec2 size(settings.size);
    const Pixel background = to_pixel(settings.background) | opaque_black;
    smoothing_.begin_frame(blend);
    blend_ = blend;
    recorder_.ghost = ghost;
    recorder_.begin_frame(list);

    const bool barred = viewport.area.size() != window;
    recorder_.begin_pass(
        {window, barred ? opaque_black : background, size, viewport.area, viewport.scale});
    if (settings.pixel_art && viewport.scale != 1) {
        recorder_.begin_pass(
            {settings.size, background, size, {0, 0, settings.size.x, settings.size.y}});
        draw_game(blend);
        const Texture game = recorder_.texture_of_pass(recorder_.end_pass());
        const Int2 shown = viewport.area.size();
        recorder_.stamp(game, viewport.corner(), {shown.x, 0}, {0, shown.y}, opaque_white,
                        viewport.scale < 1);
    } else {
        recorder_.set_layer(std::numeric_limits<int>::min());
        if (barred && background != opaque_black) recorder_.fill(viewport.area, background);
        draw_game(blend);
    }
    if (overlay) {
        Canvas canvas(recorder_);
        recorder_.begin_entity({});
        recorder_.begin_overlay();
        recorder_.set_hud();
        overlay(canvas);
    }
    recorder_.end_pass();
    recorder_.end_frame();
}

void Stage::draw_game(float blend) {
    recorder_.set_shake(cosmetics_.shake(blend));
    Canvas canvas(recorder_);
    for (std::uint32_t kind = 0; kind < simulation_.game().kinds.size(); ++kind)
        draw_entities(canvas, kind);
    if (recorder_.shows_flat_world()) cosmetics_.draw_particles(recorder_, blend);
    recorder_.begin_entity({});
    recorder_.set_layer(std::numeric_limits<int>::max());
    draw_debug_shapes(canvas);
    viewpoint_ = recorder_.viewpoint();
}

void Stage::draw_entities(Canvas& canvas, std::uint32_t kind) {
    constexpr std::uint32_t many = 1024; // Fewer are quicker to test one by one.
    const Store& store = simulation_.state().store;
    const Pool& pool = store.pools()[kind];
    if (pool.kind().draw == nullptr) return;
    if (pool.kind().draw_radius <= 0 || pool.size() < many || !simulation_.bodies().any_in(kind) ||
        recorder_.shows_space()) {
        for (std::uint32_t index = 0; index < pool.size(); ++index)
            if (!pool.removed(index)) draw_entity(canvas, kind, index);
        return;
    }
    // Twice the radius leaves room for where smoothing will draw them.
    const Rect seen = recorder_.seen_area();
    const BroadPhase& phase = simulation_.bodies().broad_phase();
    in_view_.clear();
    phase.each_in(Box{{seen.left, seen.top}, {seen.right(), seen.bottom()}}.grown(
                      2 * pool.kind().draw_radius),
                  [&](ProxyId id) {
                      const Place place = store.place(phase.proxy(id).slot);
                      if (place.kind() == kind && phase.proxy(id).part == 0)
                          in_view_.push_back(place.index());
                  });
    std::ranges::sort(in_view_);
    for (const std::uint32_t index : in_view_) draw_entity(canvas, kind, index);
}

void Stage::draw_entity(Canvas& canvas, std::uint32_t kind, std::uint32_t index) {
    const Pool& pool = simulation_.state().store.pools()[kind];
    const float radius = pool.kind().draw_radius;
    const std::byte* entity = pool.at(index);
    const Vec3 correction = corrections_.shift(pool.slot(index), blend_);
    Vec2 shift;
    Vec3 space_shift;
    if (const Vec2* pos = smoothing_.anchor(kind, entity)) {
        shift = smoothing_.shift(pool.slot(index), *pos) + correction.xz();
        if (radius > 0 && !recorder_.in_view(*pos + shift, radius)) return;
        if (smoothing_.knows_space())
            space_shift = smoothing_.shift(pool.slot(index), Vec3::above(*pos)) + correction;
    } else if (const Vec3* place = smoothing_.space_anchor(kind, entity)) {
        space_shift = smoothing_.shift(pool.slot(index), *place) + correction;
        if (radius > 0 && recorder_.shows_space() &&
            !recorder_.space().sees(*place + space_shift, radius))
            return;
    }
    recorder_.begin_entity(shift, space_shift);
    pool.kind().draw(entity, canvas);
}

void Stage::draw_debug_shapes(Canvas& canvas) {
    const float width = 1 / recorder_.to_pixels().scale; // One pixel at any zoom.
    for (const auto& [form, pos, extent, color] : simulation_.effects().shapes) {
        switch (form) {
        case DebugShape::Form::line: canvas.line(pos, pos + extent, color, width); break;
        case DebugShape::Form::rect:
            canvas.outline({pos.x, pos.y, extent.x, extent.y}, color, width);
            break;
        case DebugShape::Form::circle: canvas.ring(pos, extent.x, color, width); break;
        }
    }
}

} // namespace retick::detail
