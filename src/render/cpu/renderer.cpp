#include "render/cpu/renderer.hpp"

#include "render/cpu/band.hpp"

#include <hwy/contrib/thread_pool/thread_pool.h>

#include <thread>

namespace retick::detail {
namespace {

/// More threads than this only wait for memory.
constexpr unsigned most_threads = 8;

/// Below this many pixels, waking the other threads takes longer than painting.
constexpr std::int64_t least_shared_work = 200'000;

} // namespace

CpuRenderer::CpuRenderer(int threads) {
    const unsigned count = threads > 0
                               ? static_cast<unsigned>(threads)
                               : clamp(std::thread::hardware_concurrency(), 1, most_threads);
    if (count > 1) pool_ = std::make_unique<hwy::ThreadPool>(count - 1); // The caller works too.
    scratch_.resize(count);
}

CpuRenderer::~CpuRenderer() = default;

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
        work += std::int64_t{bounds.size().x} * bounds.size().y;
        for (int band = bounds.top / band_rows; band * band_rows < bounds.bottom; ++band)
            bands_[static_cast<std::size_t>(band)].push_back(&command);
    }

    const auto paint = [&](std::uint64_t band, std::size_t thread) {
        const int top = static_cast<int>(band) * band_rows;
        paint_band({pixels.data(),
                    {0, top, pass.size.x, min(top + band_rows, pass.size.y)},
                    pass.background,
                    bands_[band],
                    list,
                    passes_,
                    scratch_[thread]});
    };
    if (pool_ && work >= least_shared_work)
        pool_->Run(0, count, paint);
    else
        for (std::size_t band = 0; band < count; ++band) paint(band, 0);
}

} // namespace retick::detail
