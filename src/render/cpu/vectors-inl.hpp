// Arithmetic on a vector of floats, and on a vector of points, that is exact on every processor.
#if defined(RETICK_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETICK_VECTORS_INL
#undef RETICK_VECTORS_INL
#else
#define RETICK_VECTORS_INL
#endif

#include "render/cpu/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retick::detail::HWY_NAMESPACE {

using FloatMask = hn::Mask<decltype(float_tag)>;

HWY_INLINE Floats floats(float value) { return hn::Set(float_tag, value); }

/// NaN gives `low`, where processors disagree on what Max gives.
HWY_INLINE Floats at_least(Floats values, float low) {
    return hn::IfThenElse(hn::Gt(values, floats(low)), values, floats(low));
}

HWY_INLINE Floats between(Floats values, float low, float high) {
    return hn::Min(at_least(values, low), floats(high));
}

/// a * b + c, rounded twice.
HWY_INLINE Floats scaled(Floats a, Floats b, Floats c) { return hn::Add(hn::Mul(a, b), c); }

HWY_INLINE Floats lerp(Floats from, Floats to, Floats t) {
    return scaled(hn::Sub(to, from), t, from);
}

struct Vectors {
    Floats x;
    Floats y;
    Floats z;
};

HWY_INLINE Vectors vectors(Vec3 v) { return {floats(v.x), floats(v.y), floats(v.z)}; }

HWY_INLINE Vectors scaled(const Vectors& a, Floats k) {
    return {hn::Mul(a.x, k), hn::Mul(a.y, k), hn::Mul(a.z, k)};
}

/// a * k + b.
HWY_INLINE Vectors scaled(const Vectors& a, Floats k, const Vectors& b) {
    return {scaled(a.x, k, b.x), scaled(a.y, k, b.y), scaled(a.z, k, b.z)};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return scaled(a.z, b.z, scaled(a.y, b.y, hn::Mul(a.x, b.x)));
}

// These two round as `Affine` does.
HWY_INLINE Vectors turned(const Affine& map, const Vectors& v) {
    return scaled(vectors(map.z), v.z, scaled(vectors(map.y), v.y, scaled(vectors(map.x), v.x)));
}

HWY_INLINE Vectors moved(const Affine& map, const Vectors& points) {
    const Vectors turn = turned(map, points);
    return {hn::Add(turn.x, floats(map.origin.x)), hn::Add(turn.y, floats(map.origin.y)),
            hn::Add(turn.z, floats(map.origin.z))};
}

} // namespace retick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
