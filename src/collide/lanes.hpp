// A box as four SIMD lanes, for the few places that every moving body passes through on every tick.
// The arithmetic is that of `Box`, to the bit.
#pragma once

#include "collide/box.hpp"

#include <hwy/highway.h>

namespace retick::detail {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::Full128<float> four;
using Lanes = hn::Vec<hn::Full128<float>>;

HWY_INLINE Lanes lanes(float a, float b, float c, float d) {
    return hn::Dup128VecFromValues(four, a, b, c, d);
}
HWY_INLINE Lanes lanes(const Box& box) { return hn::LoadU(four, &box.low.x); }

/// (x, y, x, y).
HWY_INLINE Lanes twice(const Vec2& v) {
    const auto pair = hn::LoadU(hn::Full64<float>{}, &v.x);
    return hn::Combine(four, pair, pair);
}

HWY_INLINE Box to_box(Lanes edges) {
    Box box;
    hn::StoreU(edges, four, &box.low.x);
    return box;
}

/// What to add to a body's centre to get its edges.
HWY_INLINE Lanes reach_of(const Body& body) {
    return hn::Mul(twice(body.size), lanes(-0.5f, -0.5f, 0.5f, 0.5f));
}

/// (low.x, low.y, -high.x, -high.y): a smaller lane is then always a larger box, so that a hull is
/// one minimum. Doing it again undoes it.
HWY_INLINE Lanes outward(Lanes edges) { return hn::Xor(edges, lanes(0, 0, -0.0f, -0.0f)); }

/// (high.x, high.y, -low.x, -low.y): another box overlaps this one if it is less in every `outward`
/// lane.
HWY_INLINE Lanes limits(Lanes edges) { return outward(hn::Shuffle1032(edges)); }

/// For each edge, whether it is within the world and on its own side of the box. NaN is neither.
HWY_INLINE auto lanes_in_range(Lanes edges) {
    return hn::And(hn::Le(hn::Abs(edges), hn::Set(four, world_limit)),
                   hn::Le(outward(edges), limits(edges)));
}

HWY_INLINE bool in_range(Lanes edges) { return hn::AllTrue(four, lanes_in_range(edges)); }

inline bool in_range(const Box& box) { return in_range(lanes(box)); }
inline bool in_range(const Box3& box) {
    return in_range(footprint(box)) && in_range(lanes(box.low.y, 0, box.high.y, 0));
}

} // namespace retick::detail
