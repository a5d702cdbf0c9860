#include "host/desktop/painter.hpp"
#include "render/cpu/renderer.hpp"
namespace retick::detail {
struct Painter::Parts {
    explicit Parts(int threads) : cpu(threads) {}
    CpuRenderer cpu;
};
Painter::Painter(bool on_gpu, int threads) : parts_(std::make_unique<Parts>(threads)) {
    if (on_gpu) throw Error("the GPU renderer cannot start");
}
Painter::~Painter() = default;
void Painter::render(const DrawList& list, std::vector<Pixel>& pixels) {
    parts_->cpu.render(list, pixels);
}
} // namespace retick::detail
