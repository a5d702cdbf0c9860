// Paints the shapes of one colour.
#if defined(RETICK_SHAPES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETICK_SHAPES_INL
#undef RETICK_SHAPES_INL
#else
#define RETICK_SHAPES_INL
#endif

#include "render/cpu/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retick::detail::HWY_NAMESPACE {

HWY_FLATTEN inline void paint(const Band band, const PixelRect area, const Command& command,
                              Fill /*fill*/) {
    for (int y = area.top; y < area.bottom; ++y)
        fill_span(band.row(y), area.left, area.right, command.color);
}

/// The first column of `area` whose centre is at or past `x`.
HWY_INLINE int column_at(float x, const PixelRect& area) {
    return -to_int(-clamp(x - 0.5f, area.left, area.right));
}

HWY_FLATTEN inline void paint(const Band band, const PixelRect area, const Command& command,
                              Round round) {
    const Pixels color = hn::Set(pixel_tag, command.color);
    const Vec2 way = round.to - round.from;
    const Vec2 per_length = dot(way, way) > 1e-12f ? way / dot(way, way) : Vec2{};
    const float reach = round.radius + 1;
    // A hard edge is a soft one made very steep. It lies a hair inside the radius on one side of
    // the segment, so that a line along the border of two pixels takes one of them, not both or
    // neither.
    const float steepness = round.soft ? 1 : 0x1p20f;
    const Vec2 from = round.soft ? round.from : round.from + Vec2{0x1p-7f, 0x1p-8f};
    const auto all = [](float value) HWY_ATTR { return hn::Set(float_tag, value); };
    const auto unit = [&](Floats value)
                          HWY_ATTR { return hn::Min(hn::Max(value, all(0)), all(1)); };

    for (int y = area.top; y < area.bottom; ++y) {
        const float down = static_cast<float>(y) + 0.5f - from.y;
        const auto shade = [&](int x, int) HWY_ATTR {
            const Floats across =
                hn::Sub(hn::Iota(float_tag, static_cast<float>(x)), all(from.x - 0.5f));
            const Floats along =
                unit(hn::Add(hn::Mul(across, all(per_length.x)), all(down * per_length.y)));
            const Floats gap_x = hn::Sub(across, hn::Mul(along, all(way.x)));
            const Floats gap_y = hn::Sub(all(down), hn::Mul(along, all(way.y)));
            const Floats gap = hn::Sqrt(hn::Add(hn::Mul(gap_x, gap_x), hn::Mul(gap_y, gap_y)));
            const auto within = [&](float radius) HWY_ATTR {
                return unit(hn::Add(hn::Mul(hn::Sub(all(radius), gap), all(steepness)), all(0.5f)));
            };
            // Less what lies past the far edge, which is what keeps a hairline faint.
            const float inner = round.hole < 0 ? -round.radius : round.hole;
            const Floats cover = unit(hn::Sub(within(round.radius), within(inner)));
            const Ints levels = hn::NearestInt(hn::Mul(cover, all(255)));
            return dimmed(color, spread(hn::BitCast(pixel_tag, levels)));
        };

        // Only the part of the segment within reach of this row matters.
        float first = 0;
        float last = 1;
        if (abs(way.y) > 1) {
            first = clamp((down - reach) / way.y, 0, 1);
            last = clamp((down + reach) / way.y, 0, 1);
        }
        const float left = from.x + min(first * way.x, last * way.x) - reach;
        const float right = from.x + max(first * way.x, last * way.x) + reach;
        const int begin = column_at(left, area);
        const int end = column_at(right, area);

        // The middle of a large disc is plain, and that of a ring is empty.
        const float core = (round.hole < 0 ? round.radius : round.hole) - 1;
        constexpr float least_core = 24;
        if (way != Vec2{} || core < least_core || abs(down) >= core) {
            blend_span(band.row(y), begin, end, shade);
            continue;
        }
        const float inside = sqrt(core * core - down * down);
        const float outside = sqrt(reach * reach - down * down);
        const int core_begin = column_at(from.x - inside, area);
        const int core_end = column_at(from.x + inside, area);
        blend_span(band.row(y), column_at(from.x - outside, area), core_begin, shade);
        if (round.hole < 0) fill_span(band.row(y), core_begin, core_end, command.color);
        blend_span(band.row(y), core_end, column_at(from.x + outside, area), shade);
    }
}

HWY_FLATTEN inline void paint(const Band band, const PixelRect area, const Command& command,
                              Polygon polygon) {
    const auto corners = std::span(band.list.corners).subspan(polygon.first, polygon.count);
    std::vector<float>& crossings = band.scratch;
    for (int y = area.top; y < area.bottom; ++y) {
        const float middle = static_cast<float>(y) + 0.5f;
        crossings.clear();
        Vec2 previous = corners.back();
        for (const Vec2 corner : corners) {
            // Always from the top, so that two polygons agree on an edge they share.
            const Vec2 high = corner.y < previous.y ? corner : previous;
            const Vec2 low = corner.y < previous.y ? previous : corner;
            if (high.y <= middle && middle < low.y)
                crossings.push_back(lerp(high.x, low.x, (middle - high.y) / (low.y - high.y)));
            previous = corner;
        }
        std::ranges::sort(crossings);
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2)
            fill_span(band.row(y), column_at(crossings[index], area),
                      column_at(crossings[index + 1], area), command.color);
    }
}

} // namespace retick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
