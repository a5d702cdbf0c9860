// Paints draw lists on the processor. The picture is cut into bands of rows, which threads take in
// turn. Every pixel is computed from its own coordinates alone, in whole numbers or exact float
// operations, so neither the number of threads nor the width of the vectors can change it.
#pragma once

#include "render/cpu/band.hpp"
#include "render/cpu/workers.hpp"

namespace retick::detail {

class CpuRenderer {
public:
    /// Zero threads picks a number to suit the machine.
    explicit CpuRenderer(int threads = 0);

    /// Paints the frame into `pixels`, row by row with no gaps.
    void render(const DrawList& list, std::vector<Pixel>& pixels);

    /// Paints one pass. Any that it uses must have been painted by `render`.
    void render_pass(const DrawList& list, const Pass& pass, std::vector<Pixel>& pixels);

private:
    void prepare(const DrawList& list, std::uint32_t space, PixelRect area);
    void fill_shares(const DrawList& list, const Sight& sight, PixelRect area,
                     std::vector<Triangles>& shares);

    Workers workers_;
    std::vector<PreparedSpace> spaces_;
    std::vector<std::vector<Pixel>> passes_;
    std::vector<std::vector<const Command*>> bands_;
    std::vector<Scratchpad> scratch_; // For each thread.
};

} // namespace retick::detail
