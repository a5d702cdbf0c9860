#pragma once

#include "draw/draw_list.hpp"

namespace retick::detail {

class GlyphCache {
public:
    /// May forget glyphs. Returns a number that changes when it has.
    std::uint64_t begin_frame() { return 0; }
};

} // namespace retick::detail
