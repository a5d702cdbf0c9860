#include "draw/raycast_walls.hpp"

namespace retick::detail {
namespace {

namespace flat_side {
constexpr std::uint8_t floor = 1;
constexpr std::uint8_t wall_top = 2;
constexpr std::uint8_t ceiling = 3;
} // namespace flat_side

namespace wall_side {
constexpr std::uint8_t west = 0;
constexpr std::uint8_t east = 1;
constexpr std::uint8_t north = 2;
constexpr std::uint8_t south = 3;
constexpr std::uint8_t inside = 4;
} // namespace wall_side

/// Rows that are no farther than this from a patch join it.
constexpr int most_rows_apart = 4;

/// A ray's progress over the grid lines of one axis.
struct Axis {
    int cell;
    int step;
    float between; ///< The depth from one line to the next.
    float next;    ///< The depth at the next line.

    Axis(int first_cell, float start, float rate)
        : cell(first_cell), step(rate < 0 ? -1 : 1), between(1 / max(abs(rate), 1e-20f)),
          next((rate < 0 ? start : 1 - start) * between) {}

    void advance() {
        cell += step;
        next += between;
    }

    bool has_left(int first, int size) const {
        return step > 0 ? cell >= first + size : cell < first;
    }
};

bool is_solid(const BlockLook& look) { return look.wall != nullptr && !look.wall->has_holes(); }

} // namespace

void WallCaster::cast_strip(const View& view, int left, std::vector<Patch>& patches) {
    view_ = &view;
    patches_ = &patches;
    first_patch_ = patches.size();
    left_ = left;
    keys_.clear();
    for (int lane = 0; lane < strip_width; ++lane) slants_[lane] = view.lens.slant(left + lane);
    const int horizon = view.row(0, 0);
    const int lanes = min(strip_width, view.bounds.right - left);
    for (lane_ = 0; lane_ < lanes; ++lane_) {
        next_key_ = 0;
        gaps_.clear();
        gaps_.push_back({view.bounds.top, view.bounds.bottom});
        cast_column();
        if (gaps_.empty()) continue;
        if (view.sky != nullptr) cover({Form::sky}, {view.bounds.top, horizon});
        cover({}, {view.bounds.top, view.bounds.bottom});
    }
}

[[gnu::flatten]] void WallCaster::cast_column() {
    const View& view = *view_;
    const Vec2 ray = view.lens.ray.at(slants_[lane_]);
    Axis x(view.cell.x, view.lens.start.x, ray.x);
    Axis y(view.cell.y, view.lens.start.y, ray.y);
    const std::uint16_t first_id = view.plan[view.cell].id;
    const BlockLook* look = &view.block(first_id);
    Stretch stretch{first_id, view.light(view.cell, *look), 1 / least_depth};
    least_nearness_[lane_] = 1 / view.lens.sight;
    if (is_solid(*look) && look->top > 0)
        cover_wall(
            {Form::wall, wall_side::inside, first_id, static_cast<std::int16_t>(stretch.light)},
            stretch.nearness);

    const float sight = view.lens.sight;
    for (;;) {
        const bool crosses_x = x.next < y.next;
        const float depth = crosses_x ? x.next : y.next;
        if (depth >= sight) break;
        if (crosses_x)
            x.advance();
        else
            y.advance();
        const Int2 cell{x.cell, y.cell};
        const std::uint16_t id = view.plan[cell].id;
        if (id != stretch.id) look = &view.block(id);
        const int light = view.light(cell, *look);
        if (id == stretch.id && light == stretch.light) {
            if (!view.plan.contains(cell) && (x.has_left(view.plan.first().x, view.plan.size().x) ||
                                              y.has_left(view.plan.first().y, view.plan.size().y)))
                break;
            continue;
        }

        const float nearness = 1 / max(depth, least_depth);
        cover_flats(stretch, nearness);
        if (look->wall != nullptr && id != stretch.id) {
            const bool back = (crosses_x ? x.step : y.step) < 0;
            const int line = (crosses_x ? x.cell - view.cell.x : y.cell - view.cell.y) + back;
            const std::uint8_t side = crosses_x ? (back ? wall_side::east : wall_side::west)
                                                : (back ? wall_side::south : wall_side::north);
            const Key key{is_solid(*look) ? Form::wall : Form::grating, side, id,
                          static_cast<std::int16_t>(stretch.light),
                          static_cast<std::int16_t>(line)};
            if (cover_wall(key, nearness)) return;
        }
        stretch = {id, light, nearness};
    }
    // The last floor and ceiling run on to the horizon, so that no sky shows at a hall's far end.
    cover_flats(stretch, 0);
}

void WallCaster::cover_flats(const Stretch& stretch, float end_nearness) {
    const View& view = *view_;
    const BlockLook& look = view.block(stretch.id);
    const auto key = [&](const Mipmaps* texture, std::uint8_t side) {
        return Key{texture != nullptr ? Form::flat : Form::fog, side, stretch.id,
                   static_cast<std::int16_t>(stretch.light)};
    };
    const bool solid = is_solid(look);
    const float ground = solid ? look.top : view.floor;
    if (ground < 0)
        cover(key(look.floor, solid ? flat_side::wall_top : flat_side::floor),
              {view.row(ground, end_nearness), view.row(ground, stretch.nearness)});
    if (look.ceiling != nullptr)
        cover(key(look.ceiling, flat_side::ceiling),
              {view.row(view.ceiling, stretch.nearness), view.row(view.ceiling, end_nearness)});
}

/// Returns whether the wall hides all of the level that lies behind it.
bool WallCaster::cover_wall(Key key, float nearness) {
    const View& view = *view_;
    const Rows rows{view.row(view.block(key.id).top, nearness), view.row(view.floor, nearness)};
    if (key.form == Form::grating) {
        for (const Rows gap : gaps_)
            show(key, {max(gap.top, rows.top), min(gap.bottom, rows.bottom)});
        return false;
    }
    cover(key, rows);
    // A billboard may rise above the highest wall, so only a full column hides those.
    if (gaps_.empty()) least_nearness_[lane_] = nearness;
    return gaps_.empty() || gaps_.back().bottom <= view.row(view.highest, nearness);
}

void WallCaster::cover(Key key, Rows rows) {
    for (std::size_t index = gaps_.size(); index-- > 0;) {
        const Rows gap = gaps_[index];
        const Rows shown{max(gap.top, rows.top), min(gap.bottom, rows.bottom)};
        if (shown.top >= shown.bottom) continue;
        show(key, shown);
        const auto place = gaps_.begin() + static_cast<std::ptrdiff_t>(index);
        if (shown.top > gap.top) {
            *place = {gap.top, shown.top};
            if (shown.bottom < gap.bottom) gaps_.insert(place + 1, {shown.bottom, gap.bottom});
        } else if (shown.bottom < gap.bottom) {
            *place = {shown.bottom, gap.bottom};
        } else {
            gaps_.erase(place);
        }
    }
}

void WallCaster::show(Key key, Rows rows) {
    if (rows.top >= rows.bottom) return;
    // Neighbouring rays meet the same things in the same order, so the next patch is tried first.
    for (std::size_t left = keys_.size(); left > 0; --left, ++next_key_) {
        if (next_key_ == keys_.size()) next_key_ = 0;
        if (keys_[next_key_] != key) continue;
        Patch& patch = (*patches_)[first_patch_ + next_key_];
        if (patch.bottoms[lane_] != 0 || rows.top > patch.bottom + most_rows_apart ||
            rows.bottom < patch.top - most_rows_apart)
            continue;
        patch.set(lane_, rows.top, rows.bottom);
        ++next_key_;
        return;
    }
    add_patch(key, rows);
}

[[gnu::noinline]] void WallCaster::add_patch(Key key, Rows rows) {
    keys_.push_back(key);
    patches_->push_back({facet_of(key)});
    patches_->back().set(lane_, rows.top, rows.bottom);
}

Facet WallCaster::facet_of(Key key) const {
    if (key.form == Form::sky) return sky_facet();
    const View& view = *view_;
    const BlockLook& look = view.block(key.id);
    Facet facet{.form = key.form, .tint = lit(opaque_white, key.light)};
    if (key.form == Form::flat || key.form == Form::fog) {
        facet.texture = key.side == flat_side::ceiling ? look.ceiling : look.floor;
        facet.top = std::array{0.0f, view.floor, look.top, view.ceiling}[key.side];
        return facet;
    }

    facet.texture = look.wall;
    facet.top = look.top;
    facet.bottom = view.floor;
    if (key.side == wall_side::inside) {
        facet.nearness = {1 / least_depth};
        return facet;
    }
    // Turned so that the wall lies ahead along x, and its texture runs along y.
    const auto turned = [&](Vec2 v) {
        return std::array{v, -v, Vec2{v.y, -v.x}, Vec2{-v.y, v.x}}[key.side];
    };
    const Lens& lens = view.lens;
    const Vec2 middle = turned(lens.ray.middle);
    const Vec2 per_slant = turned(lens.ray.per_slant);
    const float gap = max(turned(Vec2{key.line, key.line} - lens.start).x, least_depth);
    facet.nearness = {middle.x / gap, per_slant.x / gap};
    facet.along = turned(lens.start).y;
    facet.along_per_depth = {middle.y, per_slant.y};
    if (key.side >= wall_side::north) facet.tint = lit(facet.tint, to_int(side_light * 255));
    view.choose_level(facet, slants_[lane_]);
    return facet;
}

/// Within a strip the bearing is taken to change evenly, as if on a wall at a depth of 1.
Facet WallCaster::sky_facet() const {
    const View& view = *view_;
    const auto turns = [&](float slant) { return (view.angle + atan2(slant, 1.0f)) / (2 * pi); };
    const float first = view.lens.slant(left_);
    const float last = view.lens.slant(left_ + strip_width);
    const float rate = (turns(last) - turns(first)) / (last - first);
    const float texels_per_pixel = view.sky->size().x / (2 * pi) / view.lens.focal;
    return {.texture = view.sky,
            .form = Form::sky,
            .level = view.sky->level_for(texels_per_pixel, 0),
            .nearness = {1},
            .along = turns(first) - rate * first,
            .along_per_depth = {0, rate}};
}

} // namespace retick::detail
