#include "render/cpu/renderer.hpp"

#include "draw/linked.hpp"

namespace retick::detail {
namespace {

/// Below this many pixels, waking the other threads takes longer than painting.
constexpr std::int64_t least_shared_work = 200'000;

/// A triangle takes about as long as this many pixels.
constexpr std::int64_t triangle_work = 30;

} // namespace

CpuRenderer::CpuRenderer(int threads) : workers_(threads), scratch_(workers_.count()) {}

void CpuRenderer::render(const DrawList& list, std::vector<Pixel>& pixels) {
    const std::size_t offscreen = list.passes.size() - 1;
    passes_.resize(max(passes_.size(), offscreen));
    for (std::size_t index = 0; index < offscreen; ++index)
        render_pass(list, list.passes[index], passes_[index]);
    render_pass(list, list.passes.back(), pixels);
}

void CpuRenderer::render_pass(const DrawList& list, const Pass& pass, std::vector<Pixel>& pixels) {
    pixels.resize(static_cast<std::size_t>(pass.size.x) * static_cast<std::size_t>(pass.size.y));
    const auto count = static_cast<std::size_t>((pass.size.y + band_rows - 1) / band_rows);
    bands_.resize(max(bands_.size(), count));
    for (std::size_t band = 0; band < count; ++band) bands_[band].clear();
    std::int64_t work = std::ssize(pixels);
    for (const Command& command : pass.commands) {
        const PixelRect& bounds = command.bounds;
        if (const auto* view = std::get_if<SpaceView>(&command.shape); links_space && view) {
            prepare(list, view->space, bounds);
            work += least_shared_work;
        }
        work += std::int64_t{bounds.size().x} * bounds.size().y;
        for (int band = bounds.top / band_rows; band * band_rows < bounds.bottom; ++band)
            bands_[static_cast<std::size_t>(band)].push_back(&command);
    }

    workers_.run(count, work >= least_shared_work, [&](std::size_t band, std::size_t thread) {
        const int top = static_cast<int>(band) * band_rows;
        paint_band({pixels.data(),
                    {0, top, pass.size.x, min(top + band_rows, pass.size.y)},
                    pass.background,
                    bands_[band],
                    list,
                    passes_,
                    spaces_,
                    scratch_[thread]});
    });
}

void CpuRenderer::prepare(const DrawList& list, std::uint32_t space, PixelRect area) {
    constexpr int side = Space::shadow_side;
    spaces_.resize(max(spaces_.size(), list.spaces.size()));
    const Space& seen = list.spaces[space];
    PreparedSpace& prepared = spaces_[space];
    prepared.shadows.resize(seen.sun.count > 0 ? side * side : 0);
    if (seen.sun.count > 0) {
        fill_shares(list, seen.sun, {0, 0, side, side}, prepared.shares);
        workers_.run(side / band_rows, true, [&](std::size_t band, std::size_t thread) {
            paint_shadows(seen, prepared, static_cast<int>(band), scratch_[thread].space);
        });
    }
    fill_shares(list, seen.eye, area, prepared.shares);
}

void CpuRenderer::fill_shares(const DrawList& list, const Sight& sight, PixelRect area,
                              std::vector<Triangles>& shares) {
    const auto batches = std::span(list.batches).subspan(sight.first, sight.count);
    const auto work_of = [](const Batch& batch) {
        return std::ssize(batch.geometry->indices) / 3 * triangle_work;
    };
    std::int64_t work = 0;
    for (const Batch& batch : batches) work += work_of(batch) * batch.count;
    shares.resize(workers_.count() > 1 ? 2 * workers_.count() : 1);

    /// The instance at which this many shares of the work are done.
    const auto boundary = [&](std::size_t done) {
        std::int64_t left = work * static_cast<std::int64_t>(done) / std::ssize(shares);
        for (const Batch& batch : batches) {
            if (left < work_of(batch) * batch.count)
                return batch.first + static_cast<std::uint32_t>(left / work_of(batch));
            left -= work_of(batch) * batch.count;
        }
        return static_cast<std::uint32_t>(list.instances.size());
    };
    workers_.run(shares.size(), work >= least_shared_work, [&](std::size_t share, std::size_t) {
        shares[share].fill(list, sight, area, boundary(share), boundary(share + 1));
    });
}

} // namespace retick::detail
