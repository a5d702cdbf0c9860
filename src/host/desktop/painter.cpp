#include "host/desktop/painter.hpp"

#include "host/desktop/gl_window.hpp"
#include "host/desktop/video.hpp"

namespace retick::detail {

struct Painter::Parts {
    std::optional<CpuRenderer> cpu;
    std::optional<Video> video;
    std::optional<GlWindow> gpu;
};

Painter::Painter(bool on_gpu, int threads) : parts_(std::make_unique<Parts>()) {
    if (on_gpu) {
        parts_->video.emplace();
        parts_->gpu.emplace("", Int2{1, 1}, 0);
    } else {
        parts_->cpu.emplace(threads);
    }
}

Painter::~Painter() = default;

void Painter::render(const DrawList& list, std::vector<Pixel>& pixels) {
    if (parts_->gpu)
        parts_->gpu->renderer().render(list, pixels);
    else
        parts_->cpu->render(list, pixels);
}

} // namespace retick::detail
