#include "render/cpu/space.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/space.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "render/cpu/light-inl.hpp"
#include "render/cpu/raster-inl.hpp"
#include "render/cpu/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retick::detail::HWY_NAMESPACE {
namespace {

using Opacity = Material::Opacity;

/// Premultiplied, from 0 to 1.
struct Colors {
    Vectors rgb;
    Floats alpha;
};

HWY_INLINE Colors colors_of(Color color) {
    return {vectors({color.r, color.g, color.b}), floats(color.a)};
}

HWY_INLINE Colors colors_of(Pixels pixels) {
    const auto channel = [](Pixels shifted) HWY_ATTR {
        const Ints level = hn::BitCast(int_tag, hn::And(shifted, hn::Set(pixel_tag, 255)));
        return hn::Mul(hn::ConvertTo(float_tag, level), floats(1.0f / 255));
    };
    return {
        {channel(hn::ShiftRight<16>(pixels)), channel(hn::ShiftRight<8>(pixels)), channel(pixels)},
        channel(hn::ShiftRight<24>(pixels))};
}

HWY_INLINE Vectors times(const Vectors& a, const Vectors& b) {
    return {hn::Mul(a.x, b.x), hn::Mul(a.y, b.y), hn::Mul(a.z, b.z)};
}

HWY_INLINE Pixels level_of(Floats share) {
    return hn::BitCast(pixel_tag, hn::ConvertInRangeTo(int_tag, scaled(between(share, 0, 1),
                                                                       floats(255), floats(0.5f))));
}

/// Paints the triangles of one band. With `Lit` false it finds only how near they are.
template <bool Lit> class SpacePainter {
public:
    SpacePainter(const Space& space, const PreparedSpace& prepared, PixelRect area,
                 SpaceScratch& scratch)
        : space_(space), lens_((Lit ? space.eye : space.sun).projection), area_(area),
          band_top_(area.top / band_rows * band_rows),
          shadows_(prepared.shadows.empty() ? nullptr : prepared.shadows.data()) {
        const int first = area.left / block_width * column_size;
        const int end = (area.right + block_width - 1) / block_width * column_size;
        scratch.nearnesses.resize(max(scratch.nearnesses.size(), static_cast<std::size_t>(end)));
        scratch.colors.resize(scratch.nearnesses.size());
        nearnesses = scratch.nearnesses.data();
        colors = scratch.colors.data();
        const Floats farthest = floats(lens_.flat ? 0 : 1 / lens_.farthest);
        for (int at = first; at < end; at += lane_count())
            hn::StoreU(farthest, float_tag, nearnesses + at);
    }

    HWY_FLATTEN void paint(const Triangles& share) {
        for (const Triangles::Triangle& triangle : share.in_band(band_top_ / band_rows)) {
            const Triangles::Piece& piece = share.piece(triangle);
            if (Lit && piece.instance != instance_)
                to_normals_ = piece.instance->place.for_normals();
            instance_ = piece.instance;
            const Raster raster(share, triangle, area_);
            const Vertex* all = share.vertices(piece);
            const auto& [a, b, c] = triangle.vertices;
            const Slope nearness = raster.nearness();
            const auto share_of = [&](std::size_t corner) HWY_ATTR {
                return raster.share_of(corner, lens_.flat ? 1 : raster.nearnesses[corner]);
            };
            const Face face{*piece.batch,
                            {all + a, all + b, all + c},
                            triangle.from_behind != 0,
                            raster.origin,
                            nearness,
                            share_of(1),
                            share_of(2)};
            raster.scan(band_top_, [&](const Block& block) HWY_ATTR { paint(face, block); });
        }
    }

    /// Calls `visit(index, x, y, count)` on each run of the area's pixels that lie together.
    template <class Visit> HWY_INLINE void each_run(Visit&& visit) const {
        for (int x = area_.left; x < area_.right;) {
            const int count = min(block_width - x % block_width, area_.right - x);
            int index = x / block_width * column_size + (area_.top - band_top_) * block_width +
                        x % block_width;
            // A count that the compiler knows makes each copy one instruction.
            const auto down = [&](auto size) {
                for (int y = area_.top; y < area_.bottom; ++y, index += block_width)
                    visit(index, x, y, size);
            };
            if (count == block_width)
                down(std::integral_constant<std::size_t, block_width>{});
            else
                down(static_cast<std::size_t>(count));
            x += count;
        }
    }

    float* nearnesses;
    Pixel* colors;

private:
    struct Face {
        const Batch& batch;
        std::array<const Vertex*, 3> corners;
        bool from_behind;
        Int2 origin;
        Slope nearness;
        Slope second; ///< Its share of each pixel, over the pixel's `Projection::shrink`.
        Slope third;
    };

    /// Where some pixels are on a face.
    struct Shares {
        Floats shrink;
        Floats second;
        Floats third;

        HWY_INLINE Floats mix(float a, float b, float c) const {
            return scaled(third, floats(c - a), scaled(second, floats(b - a), floats(a)));
        }
    };

    HWY_INLINE void paint(const Face& face, const Block& block) const {
        const Floats nearness = face.nearness.at(block.x, block.y);
        const Floats nearest_yet = hn::LoadU(float_tag, nearnesses + block.index);
        FloatMask shown = hn::And(block.covered, hn::Gt(nearness, nearest_yet));
        const Opacity opacity = face.batch.material.opacity;
        if (Lit || opacity == Opacity::cutout) {
            if (hn::AllFalse(float_tag, shown)) return;
            const Floats shrink = lens_.flat ? floats(1) : hn::Div(floats(1), nearness);
            const Shares shares{shrink, hn::Mul(face.second.at(block.x, block.y), shrink),
                                hn::Mul(face.third.at(block.x, block.y), shrink)};
            Colors color = surface(face, shares, shown);
            if (opacity == Opacity::cutout)
                shown = hn::And(shown, hn::Gt(color.alpha, floats(0.5f)));
            if constexpr (Lit) {
                if (opacity != Opacity::blended && face.batch.material.texture != nullptr)
                    color.rgb = scaled(color.rgb, hn::Div(floats(1), at_least(color.alpha, 1e-3f)));
                if (opacity != Opacity::blended) color.alpha = floats(1);
                const Floats depth =
                    lens_.flat ? lerp(floats(lens_.farthest), floats(lens_.nearest), nearness)
                               : shrink;
                lay(block.index, shown, opacity, shaded(face, block, shares, depth, color));
            }
        }
        if (opacity != Opacity::blended)
            hn::StoreU(hn::IfThenElse(shown, nearness, nearest_yet), float_tag,
                       nearnesses + block.index);
    }

    /// The colour of a face, before any light.
    HWY_INLINE Colors surface(const Face& face, const Shares& shares, FloatMask shown) const {
        const Vertex& a = *face.corners[0];
        const Vertex& b = *face.corners[1];
        const Vertex& c = *face.corners[2];
        Colors color = colors_of(instance_->color);
        const auto tint = [&](const Colors& by) HWY_ATTR {
            color = {times(color.rgb, by.rgb), hn::Mul(color.alpha, by.alpha)};
        };
        if (face.batch.geometry->colored) {
            const auto mix = [&](float Color::* channel) HWY_ATTR {
                return shares.mix(a.color.*channel, b.color.*channel, c.color.*channel);
            };
            const Floats alpha = mix(&Color::a);
            tint({scaled({mix(&Color::r), mix(&Color::g), mix(&Color::b)}, alpha), alpha});
        }
        if (face.batch.material.texture == nullptr) return color;

        const std::array uv{a.uv * instance_->repeat, b.uv * instance_->repeat,
                            c.uv * instance_->repeat};
        const auto step = [&](float Slope::* way) HWY_ATTR {
            const Floats nearing = floats(lens_.flat ? 0 : -(face.nearness.*way));
            const auto change = [&](Floats share, const Slope& slope) HWY_ATTR {
                return hn::Mul(scaled(share, nearing, floats(slope.*way)), shares.shrink);
            };
            const Shares by{
                {}, change(shares.second, face.second), change(shares.third, face.third)};
            return Spots{by.mix(0, uv[1].x - uv[0].x, uv[2].x - uv[0].x),
                         by.mix(0, uv[1].y - uv[0].y, uv[2].y - uv[0].y)};
        };
        tint(colors_of(
            sample(face.batch.material,
                   {shares.mix(uv[0].x, uv[1].x, uv[2].x), shares.mix(uv[0].y, uv[1].y, uv[2].y)},
                   step(&Slope::per_x), step(&Slope::per_y), shown)));
        return color;
    }

    HWY_INLINE Colors shaded(const Face& face, const Block& block, const Shares& shares,
                             Floats depth, Colors color) const {
        const Material& material = face.batch.material;
        if (!material.glows) {
            const auto mix = [&](float Vec3::* axis) HWY_ATTR {
                return shares.mix(face.corners[0]->normal.*axis, face.corners[1]->normal.*axis,
                                  face.corners[2]->normal.*axis);
            };
            Vectors normals = turned(to_normals_, {mix(&Vec3::x), mix(&Vec3::y), mix(&Vec3::z)});
            if (face.from_behind) normals = scaled(normals, floats(-1));
            const auto points = [&]() HWY_ATTR {
                const Vec2 start = Vec2(face.origin) + Vec2{0.5f, 0.5f} - lens_.center;
                const Floats size = hn::Mul(shares.shrink, floats(1 / lens_.focal));
                return Vectors{hn::Mul(hn::Add(block.x, floats(start.x)), size),
                               hn::Mul(hn::Add(block.y, floats(start.y)), size), depth};
            };
            color.rgb =
                times(color.rgb, light_on(space_, shadows_, material.sides == Material::Sides::both,
                                          normals, points));
        }
        if (space_.fog_per_depth > 0) {
            const Floats fog = between(
                hn::Mul(hn::Sub(depth, floats(space_.fog_start)), floats(space_.fog_per_depth)), 0,
                1);
            color.rgb = scaled(vectors(space_.fog), hn::Mul(fog, color.alpha),
                               scaled(color.rgb, hn::Sub(floats(1), fog)));
        }
        return color;
    }

    HWY_INLINE void lay(int index, FloatMask shown, Opacity opacity, const Colors& color) const {
        const Pixels below = hn::LoadU(pixel_tag, colors + index);
        const Pixels rgb = hn::Or3(hn::ShiftLeft<16>(level_of(color.rgb.x)),
                                   hn::ShiftLeft<8>(level_of(color.rgb.y)), level_of(color.rgb.z));
        const Pixels laid = opacity == Opacity::blended
                                ? over(hn::Or(rgb, hn::ShiftLeft<24>(level_of(color.alpha))), below)
                                : hn::Or(rgb, hn::Set(pixel_tag, opaque_black));
        hn::StoreU(hn::IfThenElse(hn::RebindMask(pixel_tag, shown), laid, below), pixel_tag,
                   colors + index);
    }

    const Space& space_;
    const Projection lens_;
    const PixelRect area_;
    const int band_top_;
    const float* shadows_;
    const Instance* instance_ = nullptr;
    Affine to_normals_;
};

void paint_lit(const Space& space, const PreparedSpace& prepared, PixelRect area, Pixel* pixels,
               int width, SpaceScratch& scratch) {
    SpacePainter<true> painter(space, prepared, area, scratch);
    Pixel* const colors = painter.colors;
    painter.each_run([=](int index, int x, int y, auto count) {
        std::memcpy(colors + index, pixels + std::ptrdiff_t{y} * width + x, count * sizeof(Pixel));
    });
    for (const Triangles& share : prepared.shares) painter.paint(share);
    painter.each_run([=](int index, int x, int y, auto count) {
        std::memcpy(pixels + std::ptrdiff_t{y} * width + x, colors + index, count * sizeof(Pixel));
    });
}

void paint_nearness(const Space& space, PreparedSpace& prepared, int band, SpaceScratch& scratch) {
    constexpr int side = Space::shadow_side;
    SpacePainter<false> painter(space, prepared,
                                {0, band * band_rows, side, (band + 1) * band_rows}, scratch);
    for (const Triangles& share : prepared.shares) painter.paint(share);
    painter.each_run([map = prepared.shadows.data(), from = painter.nearnesses](int index, int x,
                                                                                int y, auto count) {
        std::memcpy(map + y * side + x, from + index, count * sizeof(float));
    });
}

} // namespace
} // namespace retick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retick::detail {

HWY_EXPORT(paint_lit);
HWY_EXPORT(paint_nearness);

void paint_space(const Space& space, const PreparedSpace& prepared, PixelRect area, Pixel* pixels,
                 int width, SpaceScratch& scratch) {
    const auto is_empty = [&](const Triangles& share) {
        return share.in_band(area.top / band_rows).empty();
    };
    if (!std::ranges::all_of(prepared.shares, is_empty))
        HWY_DYNAMIC_DISPATCH(paint_lit)(space, prepared, area, pixels, width, scratch);
}

void paint_shadows(const Space& space, PreparedSpace& prepared, int band, SpaceScratch& scratch) {
    HWY_DYNAMIC_DISPATCH(paint_nearness)(space, prepared, band, scratch);
}

} // namespace retick::detail
#endif
