// Samples a texture in perspective. The GPU renderer's shader follows the same rules.
#if defined(RETICK_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETICK_TEXELS_INL
#undef RETICK_TEXELS_INL
#else
#define RETICK_TEXELS_INL
#endif

#include "draw/mipmaps.hpp"
#include "render/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retick::detail::HWY_NAMESPACE {

/// A place in a texture, from 0 to 1 each way, or how that changes from one pixel to the next.
struct Spots {
    Floats u;
    Floats v;
};

/// The two texels beside a place along one axis, and the second one's weight.
struct Neighbours {
    Ints first;
    Ints second;
    Halves weight;

    HWY_INLINE Neighbours(Floats place, Ints size, bool tiled) {
        const Floats unit = between(tiled ? hn::Sub(place, hn::Floor(place)) : place, 0, 1);
        const Floats texels = hn::Mul(unit, hn::ConvertTo(float_tag, hn::ShiftLeft<8>(size)));
        const Ints fixed = hn::Sub(hn::NearestInt(texels), hn::Set(int_tag, 128));
        const Ints last = hn::Sub(size, hn::Set(int_tag, 1));
        const Ints low = hn::ShiftRight<8>(fixed);
        const Ints high = hn::Add(low, hn::Set(int_tag, 1));
        first = hn::IfThenElse(hn::IsNegative(low), tiled ? last : hn::Zero(int_tag), low);
        second = hn::IfThenElse(hn::Gt(high, last), tiled ? hn::Zero(int_tag) : last, high);
        weight = spread(hn::BitCast(pixel_tag, hn::And(fixed, hn::Set(int_tag, 255))));
    }
};

HWY_INLINE Pixels sample_level(const Material& material, Spots at, Ints levels) {
    const Mipmaps& texture = *material.texture;
    // Most blocks lie within one level, and few reach three.
    Ints starts = hn::Zero(int_tag);
    for (int level = hn::ReduceMin(int_tag, levels); level <= hn::ReduceMax(int_tag, levels);
         ++level)
        starts = hn::IfThenElse(
            hn::Eq(levels, hn::Set(int_tag, level)),
            hn::Set(int_tag,
                    static_cast<int>(texture.level(static_cast<std::size_t>(level)).first)),
            starts);
    const auto side = [&](int whole) HWY_ATTR {
        return hn::Max(hn::Shr(hn::Set(int_tag, whole), levels), hn::Set(int_tag, 1));
    };
    const Ints width = side(texture.level(0).size.x);
    const Neighbours columns(at.u, width, material.tiled);
    const Neighbours rows(at.v, side(texture.level(0).size.y), material.tiled);
    const auto across = [&](Ints row) HWY_ATTR {
        const Ints start = hn::Add(hn::Mul(row, width), starts);
        return mixed(hn::GatherIndex(pixel_tag, texture.texels(), hn::Add(start, columns.first)),
                     hn::GatherIndex(pixel_tag, texture.texels(), hn::Add(start, columns.second)),
                     columns.weight);
    };
    return mixed(across(rows.first), across(rows.second), rows.weight);
}

HWY_NOINLINE inline Pixels sample(const Material& material, Spots at, const Spots& per_x,
                                  const Spots& per_y, FloatMask wanted) {
    const Vec2 size = material.texture->size();
    const auto span = [&](const Spots& step) HWY_ATTR {
        const Floats across = hn::Mul(step.u, floats(size.x));
        const Floats down = hn::Mul(step.v, floats(size.y));
        return between(scaled(across, across, hn::Mul(down, down)), 0, 0x1p40f);
    };
    // The way that perspective squeezes counts for half, or all that is seen aslant would blur.
    const Floats squared = hn::Max(hn::Min(span(per_x), span(per_y)),
                                   hn::Mul(hn::Max(span(per_x), span(per_y)), floats(0.25f)));
    // A float's bits are near enough to its logarithm. Levels blend only half of the way between.
    const Floats bits = hn::ConvertTo(float_tag, hn::BitCast(int_tag, squared));
    const Floats halvings = hn::IfThenElseZero(
        wanted, between(scaled(bits, floats(0x1p-24f), floats(-63.5f)), 0,
                        static_cast<float>(material.texture->level_count() - 1)));
    const Floats whole = hn::Floor(halvings);
    const Floats next = between(scaled(hn::Sub(halvings, whole), floats(2), floats(-0.5f)), 0, 1);
    if (!material.smooth) {
        const auto centred = [&](Floats place, float texels) HWY_ATTR {
            const Floats middle = hn::Add(hn::Floor(hn::Mul(place, floats(texels))), floats(0.5f));
            return hn::IfThenElse(hn::Eq(halvings, floats(0)), hn::Div(middle, floats(texels)),
                                  place);
        };
        at = {centred(at.u, size.x), centred(at.v, size.y)};
    }
    const auto only_next = hn::Eq(next, floats(1));
    const auto between_levels = hn::AndNot(only_next, hn::Gt(next, floats(0)));
    const auto one_more = [](Ints levels, FloatMask where) HWY_ATTR {
        return hn::MaskedAddOr(levels, hn::RebindMask(int_tag, where), levels, hn::Set(int_tag, 1));
    };
    const Ints levels = one_more(hn::ConvertTo(int_tag, whole), only_next);
    const Pixels sharper = sample_level(material, at, levels);
    if (hn::AllFalse(float_tag, between_levels)) return sharper;
    const Ints weights = hn::NearestInt(hn::Mul(next, floats(256)));
    return mixed(sharper, sample_level(material, at, one_more(levels, between_levels)),
                 spread(hn::BitCast(pixel_tag, weights)));
}

} // namespace retick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
