#include "render/cpu/triangles.hpp"

#include "render/cpu/band.hpp"
#include "render/cpu/clipping.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/triangles.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "render/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retick::detail::HWY_NAMESPACE {
namespace {

bool project(std::span<const float> columns, std::size_t count, const Affine place,
             const Projection lens, bool clipped, Triangles& out, std::uint32_t first) {
    const std::size_t stride = columns.size() / 3;
    std::int32_t* const xs = &out.xs[first];
    std::int32_t* const ys = &out.ys[first];
    float* const nearnesses = &out.nearnesses[first];
    const Floats range = floats(1 / (lens.farthest - lens.nearest));
    auto all_inside = hn::SetMask(float_tag, true);
    for (std::size_t at = 0; at < count; at += hn::Lanes(float_tag)) {
        const auto column = [&](std::size_t axis) HWY_ATTR {
            return hn::LoadU(float_tag, &columns[axis * stride + at]);
        };
        const Vectors seen = moved(place, {column(0), column(1), column(2)});
        // What was cut at the near plane may lie a rounding error beyond it.
        const Floats per_depth = hn::Div(floats(1), at_least(seen.z, lens.nearest / 2));
        const Floats scale = hn::Mul(floats(lens.focal), lens.flat ? floats(1) : per_depth);
        const Floats x = hn::Add(hn::Mul(seen.x, scale), floats(lens.center.x));
        const Floats y = hn::Add(hn::Mul(seen.y, scale), floats(lens.center.y));
        const auto inside = hn::And(hn::Ge(seen.z, floats(lens.nearest)),
                                    hn::And(hn::Le(hn::Abs(x), floats(unclipped_reach)),
                                            hn::Le(hn::Abs(y), floats(unclipped_reach))));
        const auto snapped = [](Floats pixels) HWY_ATTR {
            return hn::NearestInt(
                hn::Mul(between(pixels, -grid_reach, grid_reach), floats(1 << subpixel_bits)));
        };
        const Ints mark = clipped ? snapped(x) : hn::Set(int_tag, unclipped);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(int_tag, inside), snapped(x), mark), int_tag,
                   xs + at);
        hn::StoreU(snapped(y), int_tag, ys + at);
        hn::StoreU(lens.flat ? hn::Mul(hn::Sub(floats(lens.farthest), seen.z), range) : per_depth,
                   float_tag, nearnesses + at);
        all_inside = hn::And(all_inside, inside);
    }
    return hn::AllTrue(float_tag, all_inside);
}

} // namespace
} // namespace retick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retick::detail {
namespace {

HWY_EXPORT(project);

std::size_t padded(std::size_t count) { return count + most_lanes; }

} // namespace

void Triangles::fill(const DrawList& list, const Sight& sight, PixelRect area, std::uint32_t first,
                     std::uint32_t last) {
    projection_ = sight.projection;
    area_ = area;
    corner_count_ = 0;
    pieces_.clear();
    clipped_.clear();
    bands_.resize(max(bands_.size(), static_cast<std::size_t>(area.bottom / band_rows + 1)));
    for (std::vector<Triangle>& band : bands_) band.clear();
    for (const Batch& batch : std::span(list.batches).subspan(sight.first, sight.count)) {
        const std::uint32_t begin = max(batch.first, first);
        const std::uint32_t end = min(batch.first + batch.count, last);
        if (begin < end) stage(batch.geometry->vertices, columns_);
        for (std::uint32_t index = begin; index < end; ++index)
            add_instance(batch, list.instances[index]);
    }
}

void Triangles::stage(std::span<const Vertex> vertices, std::vector<float>& columns) {
    const std::size_t stride = padded(vertices.size());
    columns.resize(3 * stride);
    for (std::size_t index = 0; index < stride; ++index) {
        const Vec3 pos = vertices[min(index, vertices.size() - 1)].pos;
        columns[index] = pos.x;
        columns[stride + index] = pos.y;
        columns[2 * stride + index] = pos.z;
    }
}

bool Triangles::add_piece(Piece piece, std::span<const float> columns, std::size_t count) {
    piece.first_corner = corner_count_;
    pieces_.push_back(piece);
    corner_count_ += static_cast<std::uint32_t>(count);
    if (xs.size() < padded(corner_count_)) {
        xs.resize(2 * padded(corner_count_));
        ys.resize(xs.size());
        nearnesses.resize(xs.size());
    }
    return HWY_DYNAMIC_DISPATCH(project)(columns, count, piece.instance->place, projection_,
                                         piece.first_clipped >= 0, *this, piece.first_corner);
}

void Triangles::add_instance(const Batch& batch, const Instance& instance) {
    const std::span<const std::uint32_t> indices = batch.geometry->indices;
    const auto number = static_cast<std::uint32_t>(pieces_.size());
    if (add_piece({&batch, &instance}, columns_, batch.geometry->vertices.size()))
        return bin(number, indices);
    const Piece piece = pieces_[number];
    std::size_t binned = 0;
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        const auto triangle = indices.subspan(at).first<3>();
        const auto is_out = [&](std::uint32_t vertex) {
            return xs[piece.first_corner + vertex] == unclipped;
        };
        if (std::ranges::none_of(triangle, is_out)) continue;
        bin(number, indices.subspan(binned, at - binned));
        add_clipped(piece, triangle);
        binned = at + 3;
    }
    bin(number, indices.subspan(binned));
}

void Triangles::add_clipped(Piece piece, std::span<const std::uint32_t, 3> triangle) {
    const Vertex* all = vertices(piece);
    const Outline3 kept = clip({all[triangle[0]], all[triangle[1]], all[triangle[2]]},
                               piece.instance->place, projection_);
    if (kept.count < 3) return;
    const auto corners = std::span(kept.corners).first(kept.count);
    piece.first_clipped = static_cast<std::int32_t>(clipped_.size());
    clipped_.insert(clipped_.end(), corners.begin(), corners.end());
    stage(corners, clipped_columns_);
    add_piece(piece, clipped_columns_, kept.count);
    for (std::uint32_t last = 2; last < kept.count; ++last)
        bin(static_cast<std::uint32_t>(pieces_.size() - 1), std::array{0u, last - 1, last});
}

void Triangles::bin(std::uint32_t piece, std::span<const std::uint32_t> indices) {
    const Material material = pieces_[piece].batch->material;
    const std::int32_t* const x = &xs[pieces_[piece].first_corner];
    const std::int32_t* const y = &ys[pieces_[piece].first_corner];
    const PixelRect area = area_;
    // Whether to keep what goes clockwise, and what does not.
    const bool both = material.sides == Material::Sides::both;
    const bool clockwise_only = material.mirrored == (material.sides == Material::Sides::front);
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        const std::uint32_t a = indices[at];
        const std::uint32_t b = indices[at + 1];
        const std::uint32_t c = indices[at + 2];
        const std::int64_t turn =
            std::int64_t{x[b] - x[a]} * (y[c] - y[a]) - std::int64_t{y[b] - y[a]} * (x[c] - x[a]);
        const bool clockwise = turn > 0;
        if (turn == 0 || (!both && clockwise != clockwise_only)) continue;
        const PixelRect pixels = PixelRect{pixel_from(min(min(x[a], x[b]), x[c])),
                                           pixel_from(min(min(y[a], y[b]), y[c])),
                                           pixel_from(max(max(x[a], x[b]), x[c])),
                                           pixel_from(max(max(y[a], y[b]), y[c]))}
                                     .within(area);
        if (min(pixels.size().x, pixels.size().y) <= 0) continue;
        const Triangle triangle{
            piece, clockwise != material.mirrored, {a, clockwise ? b : c, clockwise ? c : b}};
        auto band = static_cast<unsigned>(pixels.top) / band_rows;
        do bands_[band].push_back(triangle);
        while (static_cast<int>(++band) * band_rows < pixels.bottom);
    }
}

} // namespace retick::detail
#endif
