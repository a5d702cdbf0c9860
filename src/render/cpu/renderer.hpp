// Paints draw lists on the processor. The picture is cut into bands of rows, which threads take in
// turn. Every pixel is computed from its own coordinates alone, in whole numbers or exact float
// operations, so neither the number of threads nor the width of the vectors can change it.
#pragma once

#include "draw/draw_list.hpp"

#include <memory>

namespace hwy {
class ThreadPool;
}

namespace retick::detail {

class CpuRenderer {
public:
    /// Zero threads picks a number to suit the machine.
    explicit CpuRenderer(int threads = 0);
    ~CpuRenderer();

    /// Paints the frame into `pixels`, row by row with no gaps.
    void render(const DrawList& list, std::vector<Pixel>& pixels);

private:
    void render_pass(const DrawList& list, const Pass& pass, std::vector<Pixel>& pixels);

    std::unique_ptr<hwy::ThreadPool> pool_;
    std::vector<std::vector<Pixel>> passes_;
    std::vector<std::vector<const Command*>> bands_;
    std::vector<std::vector<float>> scratch_; // For each thread.
};

} // namespace retick::detail
