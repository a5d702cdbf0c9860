#include "draw/raycast.hpp"

#include "assets/spelling.hpp"
#include "draw/recorder.hpp"

#include <numeric>

namespace retick::detail {
namespace {

/// A player's own billboard stands at the eye, give or take rounding, and must not fill the view.
constexpr float nearest_billboard = 1.0f / 16;

/// A panel is lit by the cell on the eye's side of it, even if it lies on a line of the grid.
constexpr float just_before = 0.999f;

constexpr int sides = 8;

const Mipmaps* texture_of(Recorder& recorder, Asset image) {
    return image ? &recorder.mipmaps({image}, 0) : nullptr;
}

/// The frame that shows the side of a sprite that is `turn` clockwise from its front.
int frame_of_side(Recorder& recorder, const Sprite& sprite, int frame, float turn) {
    const Sheet* sheet = recorder.drawable(sprite.image).sheet;
    if (sheet != nullptr ? sheet->frames.size() % sides != 0 : sprite.rows != sides)
        throw Error(join(quoted_text(sprite.image.name()), " cannot show eight sides: it needs ",
                         sheet != nullptr ? "a multiple of 8 frames" : "a sprite of 8 rows"));
    const int per_side =
        max(sheet != nullptr ? static_cast<int>(sheet->frames.size()) / sides : sprite.columns, 1);
    const int side = to_int(turn / (2 * pi) * sides + 0.5f) & (sides - 1);
    return side * per_side + frame % per_side;
}

} // namespace

void RaycastScene::clear() {
    for (View& view : views_) view.plan = view.lights = {};
    view_count_ = 0;
    billboards_.clear();
    panels_.clear();
}

const View* RaycastScene::add_view(Recorder& recorder, PixelRect area, const TileLayer& plan,
                                   const Eye& eye, const Scenery& scenery, DrawList& list) {
    if (view_count_ == views_.size()) views_.emplace_back();
    View& view = views_[view_count_];
    if (!view.aim(area, plan, eye, scenery)) return nullptr;
    for (const Block& block : scenery.blocks)
        view.add_block(block, {texture_of(recorder, block.wall), texture_of(recorder, block.floor),
                               texture_of(recorder, block.ceiling)});
    view.add_block({}, {});
    view.sky = texture_of(recorder, scenery.sky);
    view.lens_index = static_cast<std::uint32_t>(list.lenses.size());
    list.lenses.emplace_back();
    ++view_count_;
    return &view;
}

void RaycastScene::add_billboard(const Sprite& sprite, int frame, Vec2 pos, const Billboard& look) {
    billboards_.push_back({sprite, frame, pos, look});
}

void RaycastScene::add_panel(Asset image, Vec2 from, Vec2 to, float height) {
    panels_.push_back({image, from, to, height});
}

void RaycastScene::finish(Recorder& recorder, DrawList& list) {
    for (const View& view : views()) {
        cutouts_.clear();
        for (const Standing& standing : billboards_) project(recorder, view, standing);
        for (const Panel& panel : panels_) project(recorder, view, panel);
        sort_into_strips(view);

        Lens& lens = list.lenses[view.lens_index];
        lens = view.lens;
        lens.first_strip = static_cast<std::uint32_t>(list.strips.size());
        std::uint32_t next = 0;
        for (int left = view.bounds.left, strip = 0; left < view.bounds.right;
             left += strip_width, ++strip) {
            const auto first = static_cast<std::uint32_t>(list.patches.size());
            walls_.cast_strip(view, left, list.patches);
            std::partition(list.patches.begin() + first, list.patches.end(),
                           [](const Patch& patch) { return !patch.facet.has_holes(); });
            for (; next < strip_ends_[strip]; ++next) add_patch(view, *by_strip_[next], left, list);
            list.strips.push_back({first, static_cast<std::uint32_t>(list.patches.size()) - first});
        }
    }
    clear();
}

void RaycastScene::project(Recorder& recorder, const View& view, const Standing& standing) {
    const auto& [sprite, first_side_frame, pos, look] = standing;
    const Vec2 at = view.relative(pos);
    const float height = safe_height(look.height / view.unit);
    if (!(at.y >= nearest_billboard && at.y < view.lens.sight) || !(look.tint.a > 0.5f)) return;
    const int frame = look.eight_sides ? frame_of_side(recorder, sprite, first_side_frame,
                                                       angle_of(view.world_pos - pos) - look.facing)
                                       : first_side_frame;
    const Mipmaps& texture = recorder.mipmaps(sprite, frame);
    const float bottom = view.floor + safe_height(look.z / view.unit);
    const Facet facet{.texture = &texture,
                      .tint = lit(to_pixel({look.tint.r, look.tint.g, look.tint.b}),
                                  look.glows ? 255 : view.light(at.x / at.y, at.y)),
                      .top = bottom + height,
                      .bottom = bottom};
    const Vec2 half{height * texture.size().x / texture.size().y / 2, 0};
    place(view, {facet, false, sprite.image.id(), frame}, at - half, at + half);
}

void RaycastScene::project(Recorder& recorder, const View& view, const Panel& panel) {
    const float east_west = abs(normalize(panel.to - panel.from).x);
    const Facet facet{
        .texture = texture_of(recorder, panel.image),
        .tint = lit(opaque_white, clamp(to_int(lerp(1, side_light, east_west) * 255), 0, 255)),
        .top = view.floor + safe_height(panel.height / view.unit),
        .bottom = view.floor};
    place(view, {facet, true, panel.image.id(), 0}, view.relative(panel.from),
          view.relative(panel.to));
}

/// Stretches a cutout's texture between two points that are relative to the view.
void RaycastScene::place(const View& view, Cutout cutout, Vec2 from, Vec2 to) {
    const Vec2 way = to - from;
    const float squared = dot(way, way);
    const float sweep = from.x * way.y - from.y * way.x;
    Facet& facet = cutout.facet;
    // The tests leave out what is too small to see, edge on, behind the eye or not a number.
    constexpr float least_area = least_depth * least_depth;
    constexpr float most_area = 1e12f;
    if (!(squared > least_area && squared < most_area && abs(sweep) > least_area &&
          dot(from, from) < most_area && facet.top - facet.bottom > least_depth &&
          max(from.y, to.y) > least_depth && min(from.y, to.y) < view.lens.sight))
        return;
    facet.form = Facet::Form::cutout;
    facet.repeats = 1 / (facet.top - facet.bottom);
    facet.nearness = {-way.x / sweep, way.y / sweep};
    facet.along = -dot(from, way) / squared;
    facet.along_per_depth = {way.y / squared, way.x / squared};

    const auto column = [&](Vec2 end) {
        if (end.y < least_depth)
            end = {from.x + way.x * ((least_depth - from.y) / way.y), least_depth};
        return first_pixel(view.lens.center.x + end.x / end.y * view.lens.focal, view.bounds.left,
                           view.bounds.right);
    };
    cutout.left = min(column(from), column(to));
    cutout.right = max(column(from), column(to));
    cutout.depth = min(from.y, to.y);
    if (cutout.left < cutout.right) cutouts_.push_back(cutout);
}

void RaycastScene::sort_into_strips(const View& view) {
    // The nearest come first, so that a renderer can skip what they hide. The rest of the key
    // settles which of two at one depth is in front, whatever order they were drawn in.
    std::ranges::sort(cutouts_, [](const Cutout& a, const Cutout& b) {
        if (a.depth != b.depth) return a.depth < b.depth;
        const auto key = [](const Cutout& one) {
            return std::tie(one.facet.along, one.left, one.right, one.facet.top, one.facet.bottom,
                            one.image, one.frame, one.facet.tint);
        };
        return key(a) < key(b);
    });
    const auto each_strip = [&](auto visit) {
        for (const Cutout& cutout : cutouts_)
            for (int strip = (cutout.left - view.bounds.left) / strip_width;
                 view.bounds.left + strip * strip_width < cutout.right; ++strip)
                visit(cutout, strip_ends_[strip]);
    };
    strip_ends_.assign(static_cast<std::size_t>(view.bounds.size().x / strip_width) + 2, 0);
    each_strip([](const Cutout&, std::uint32_t& count) { ++count; });
    std::exclusive_scan(strip_ends_.begin(), strip_ends_.end(), strip_ends_.begin(), 0u);
    by_strip_.resize(strip_ends_.back());
    each_strip([&](const Cutout& cutout, std::uint32_t& end) { by_strip_[end++] = &cutout; });
}

void RaycastScene::add_patch(const View& view, const Cutout& cutout, int left,
                             DrawList& list) const {
    const int begin = max(cutout.left, left);
    const int end = min(cutout.right, left + strip_width);
    const Facet& facet = cutout.facet;
    Patch* patch = nullptr;
    for (int column = begin; column < end; ++column) {
        const float nearness = facet.nearness.at(walls_.slant(column - left));
        if (nearness < walls_.least_nearness(column - left) * cutout_lead) continue;
        const int top = view.row(facet.top, nearness);
        const int bottom = view.row(facet.bottom, nearness);
        if (top >= bottom) continue;
        if (patch == nullptr) patch = &list.patches.emplace_back(Patch{facet});
        patch->set(column - left, top, bottom);
    }
    if (patch == nullptr) return;
    const float slant = walls_.slant((begin + end) / 2 - left);
    view.choose_level(patch->facet, slant);
    if (cutout.lit_by_column)
        patch->facet.tint =
            lit(facet.tint, view.light(slant, just_before / facet.nearness.at(slant)));
}

} // namespace retick::detail
