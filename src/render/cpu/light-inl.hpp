// The light that falls on a surface, by the formula that `Space` gives.
#if defined(RETICK_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETICK_LIGHT_INL
#undef RETICK_LIGHT_INL
#else
#define RETICK_LIGHT_INL
#endif

#include "render/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retick::detail::HWY_NAMESPACE {

/// Keeps a division by a length finite.
inline constexpr float least_square = 1e-30f;

/// The share of the sun that reaches each point. It blends the answers of four texels.
HWY_INLINE Floats sunshine(const Space& space, const float* map, const Vectors& points) {
    constexpr float side = Space::shadow_side;
    const Vectors at = moved(space.to_shadow, points);
    const auto to_edge = [](Floats place) HWY_ATTR {
        return at_least(hn::Sub(floats(side / 2 - 1), hn::Abs(hn::Sub(place, floats(side / 2)))),
                        0);
    };
    const Floats strength = hn::Min(
        hn::Mul(hn::Min(to_edge(at.x), to_edge(at.y)), floats(1 / Space::shadow_fade)), floats(1));
    if (hn::AllTrue(float_tag, hn::Eq(strength, floats(0)))) return floats(1);

    const Floats x = between(hn::Sub(at.x, floats(0.5f)), 0, side - 1.5f);
    const Floats y = between(hn::Sub(at.y, floats(0.5f)), 0, side - 1.5f);
    const Ints first = hn::ConvertTo(int_tag, scaled(hn::Floor(y), floats(side), hn::Floor(x)));
    const Floats nearness = at_least(at.z, 0);
    const auto lit = [&](int offset) HWY_ATTR {
        return hn::IfThenElseZero(hn::Ge(nearness, hn::GatherIndex(float_tag, map + offset, first)),
                                  floats(1));
    };
    const auto across = [&](int row) HWY_ATTR {
        return lerp(lit(row), lit(row + 1), hn::Sub(x, hn::Floor(x)));
    };
    return lerp(floats(1), lerp(across(0), across(Space::shadow_side), hn::Sub(y, hn::Floor(y))),
                strength);
}

HWY_INLINE Vectors add_lamps(const Space& space, const Vectors& points, const Vectors& normals,
                             Vectors light) {
    for (const Lamp& lamp : std::span(space.lamps).first(space.lamp_count)) {
        const Vectors way = scaled(points, floats(-1), vectors(lamp.pos));
        const Floats square = at_least(dot(way, way), least_square);
        const Floats fade = at_least(scaled(square, floats(-lamp.per_reach_squared), floats(1)), 0);
        if (hn::AllTrue(float_tag, hn::Eq(fade, floats(0)))) continue;
        const Floats facing = hn::Div(at_least(dot(normals, way), 0), hn::Sqrt(square));
        light = scaled(vectors(lamp.color), hn::Mul(facing, hn::Mul(fade, fade)), light);
    }
    return light;
}

/// `points()` is called only if the light depends on where the surface is.
template <class Points>
HWY_INLINE Vectors light_on(const Space& space, const float* shadows, bool two_sided,
                            Vectors normals, Points&& points) {
    normals = scaled(normals,
                     hn::Div(floats(1), hn::Sqrt(at_least(dot(normals, normals), least_square))));
    const Floats sky = scaled(dot(normals, vectors(space.up)), floats(0.25f), floats(0.75f));
    Floats sun = at_least(dot(normals, vectors(space.to_sun)), 0);
    Vectors light = scaled(vectors(space.ambient), sky);
    if (shadows != nullptr || space.lamp_count > 0) {
        const Vectors at = points();
        if (shadows != nullptr && !hn::AllTrue(float_tag, hn::Eq(sun, floats(0))))
            sun = hn::Mul(sun,
                          sunshine(space, shadows,
                                   scaled(normals, floats(two_sided ? space.shadow_lift : 0), at)));
        light = add_lamps(space, at, normals, light);
    }
    return scaled(vectors(space.sunlight), sun, light);
}

} // namespace retick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
