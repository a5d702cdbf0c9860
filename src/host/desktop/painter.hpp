#pragma once

#include "draw/draw_list.hpp"

#include <memory>

namespace retick::detail {

/// Paints draw lists into memory with either renderer, and needs no display.
class Painter {
public:
    /// Throws if the GPU renderer is wanted and cannot start. Zero threads picks a number.
    explicit Painter(bool on_gpu, int threads = 0);
    ~Painter();

    void render(const DrawList& list, std::vector<Pixel>& pixels);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace retick::detail
