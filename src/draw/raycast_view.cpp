#include "draw/raycast_view.hpp"

namespace retick::detail {
namespace {

// A flat picture cannot show half a turn, nor nothing at all.
constexpr float least_fov = 0.01f;
constexpr float most_fov = 3;

/// In cells. Past this a float cannot tell one cell from the next.
constexpr float farthest_eye = 0x1p24f;

/// How many times longer than wide a cell may be, or wider than long.
constexpr float most_aspect = 1024;

} // namespace

bool View::aim(PixelRect area, const TileLayer& layer, const Eye& eye, const Scenery& scenery) {
    const Vec2 offset = eye.pos - layer.pos;
    const Vec2 place{offset.x / layer.cell.x, offset.y / layer.cell.y};
    const float aspect = layer.cell.x / layer.cell.y;
    forward = direction(eye.angle);
    if (!(abs(place.x) < farthest_eye && abs(place.y) < farthest_eye && layer.cell.x > 0 &&
          aspect < most_aspect && aspect > 1 / most_aspect && length(forward) > 0 &&
          eye.fov == eye.fov && eye.pitch == eye.pitch && scenery.sight > least_depth))
        return false;

    bounds = area;
    world_pos = eye.pos;
    angle = angle_of(forward);
    unit = layer.cell.x;
    edge_slant = tan(clamp(eye.fov, least_fov, most_fov) / 2);
    cell = {to_int(place.x), to_int(place.y)};
    plan = layer.tiles;
    lights = scenery.light != nullptr ? scenery.light->tiles : TileGrid{};
    floor = -max(safe_height(eye.height / unit), least_depth);
    ceiling = floor + safe_height(scenery.ceiling);
    highest = 0;
    blocks.clear();

    lens.focal = static_cast<float>(area.size().x) / 2 / edge_slant;
    lens.center = Vec2{area.left + area.right, area.top + area.bottom} / 2;
    lens.center.y += tan(clamp(eye.pitch, -1, 1)) * lens.focal;
    lens.start = place - Vec2(cell);
    lens.ray = {forward * Vec2{1, aspect}, Vec2{-forward.y, forward.x * aspect}};
    lens.sight = min(
        {scenery.sight, most_depth, most_reach / (length({1, edge_slant}) * max(aspect, 1.0f))});
    lens.fog = fog_of(scenery);
    return true;
}

void View::add_block(const Block& block, BlockLook textures) {
    BlockLook& look = blocks.emplace_back(textures);
    look.top = floor + safe_height(block.height);
    look.light = clamp(to_int(block.light * 255 + 0.5f), 0, 255);
    if (look.top <= floor) look.wall = nullptr;
    if (ceiling <= 0) look.ceiling = nullptr; // It has no upper side.
    if (look.wall != nullptr) highest = max(highest, look.top);
    if (look.ceiling != nullptr) highest = max(highest, ceiling);
}

int View::light(float slant, float depth) const {
    const Vec2 way = lens.start + lens.ray.at(slant) * depth;
    const auto whole = [](float cells) { return clamp(to_int(cells), -(1 << 30), 1 << 30); };
    const Int2 at{cell.x + whole(way.x), cell.y + whole(way.y)};
    return light(at, block(plan[at].id));
}

void View::choose_level(Facet& facet, float slant) const {
    const float depth = 1 / max(facet.nearness.at(slant), 1 / most_depth);
    const float along_per_slant =
        depth * (facet.along_per_depth.per_slant -
                 depth * facet.nearness.per_slant * facet.along_per_depth.at(slant));
    const Vec2 texels = facet.texture->size() / lens.focal;
    facet.level =
        facet.texture->level_for(depth * facet.repeats * texels.y, abs(along_per_slant) * texels.x);
}

bool View::sees(Vec2 center, float radius) const {
    const Vec2 at = relative(center);
    const float reach = radius / unit;
    return at.y > -reach && at.y < lens.sight + reach &&
           abs(at.x) - at.y * edge_slant < reach * length({1, edge_slant});
}

std::array<Vec2, 3> View::wedge() const {
    const Vec2 ahead = forward * (lens.sight * unit);
    const Vec2 aside = Vec2{-ahead.y, ahead.x} * edge_slant;
    return {world_pos, world_pos + ahead - aside, world_pos + ahead + aside};
}

} // namespace retick::detail
