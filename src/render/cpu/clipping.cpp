#include "render/cpu/clipping.hpp"

namespace retick::detail {
namespace {

/// Keeps the corners whose `margin` is at least 0.
Outline3 cut(const Outline3& outline, const auto& margin) {
    Outline3 kept{.count = 0};
    const auto keep = [&](const Vertex& corner) {
        if (kept.count < kept.corners.size()) kept.corners[kept.count++] = corner;
    };
    for (std::uint32_t index = 0; index < outline.count; ++index) {
        const Vertex& from = outline.corners[index];
        const Vertex& to = outline.corners[(index + 1) % outline.count];
        const bool leaves = margin(from) >= 0;
        if (leaves) keep(from);
        if (leaves == (margin(to) >= 0)) continue;
        const Vertex& in = leaves ? from : to;
        const Vertex& out = leaves ? to : from;
        const float t = margin(in) / (margin(in) - margin(out));
        keep({lerp(in.pos, out.pos, t), lerp(in.normal, out.normal, t), lerp(in.uv, out.uv, t),
              lerp(in.color, out.color, t)});
    }
    return kept;
}

} // namespace

Outline3 clip(const std::array<Vertex, 3>& triangle, const Affine& place, const Projection& lens) {
    const auto ahead = [&](const Vertex& corner) { return place(corner.pos).z - lens.nearest; };
    if (std::ranges::none_of(triangle, [&](const Vertex& corner) { return ahead(corner) >= 0; }))
        return {.count = 0};
    Outline3 outline = cut({{triangle[0], triangle[1], triangle[2]}}, ahead);
    for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}})
        outline = cut(outline, [&](const Vertex& corner) {
            const Vec3 seen = place(corner.pos);
            return (clipped_reach - dot(side, lens.center)) * lens.shrink(seen.z) -
                   dot(side, {seen.x, seen.y}) * lens.focal;
        });
    return outline;
}

} // namespace retick::detail
