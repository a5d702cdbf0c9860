// The files of `--screenshot` and `--gif`.
#pragma once

#include "host/desktop/gif.hpp"
#include "host/desktop/painter.hpp"
#include "host/run.hpp"

namespace retick::detail {

class Pictures {
public:
    /// Follows the run from here on.
    explicit Pictures(Run& run);
    Pictures(const Pictures&) = delete;
    Pictures& operator=(const Pictures&) = delete;

    void keep_gif();
    void keep_screenshot();

private:
    double seconds() const;
    Image paint(std::optional<Int2> size = {});

    Run& run_;
    std::optional<Painter> painter_;
    std::optional<GifWriter> gif_;
    std::vector<Pixel> pixels_;
};

} // namespace retick::detail
