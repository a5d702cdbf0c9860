// Drawing a function instead of a game.
#pragma once

#include "support.hpp"

#include <functional>

namespace retick {

constexpr std::uint32_t black = 0x000000;
constexpr std::uint32_t white = 0xffffff;
constexpr std::uint32_t red = 0xff0000;
constexpr std::uint32_t green = 0x00ff00;
constexpr std::uint32_t blue = 0x0000ff;

struct Easel {
    static inline std::function<void(Canvas&)> paint;
    static void draw(Canvas& c) { paint(c); }
};

inline Picture painted(const Settings& settings, std::function<void(Canvas&)> paint, Shot shot = {},
                       int threads = 1) {
    Easel::paint = std::move(paint);
    return Playtest(make_game<Easel>(settings), {.threads = threads}).draw(shot);
}

inline Picture painted(Int2 size, std::function<void(Canvas&)> paint) {
    return painted(Settings{.size = size}, std::move(paint));
}

inline int count_of(const Picture& picture, std::uint32_t rgb) {
    return static_cast<int>(std::ranges::count(picture.pixels, rgb | 0xff000000));
}

/// The sum of the green channel, in whole pixels.
inline double ink(const Picture& picture) {
    double sum = 0;
    for (const std::uint32_t pixel : picture.pixels) sum += pixel >> 8 & 255;
    return sum / 255;
}

/// A picture in letters, with a space after each row: r, g, b, w, a dot for black, and ? otherwise.
inline std::string letters(const Picture& picture) {
    constexpr std::array known{black, red, green, blue, white};
    std::string text;
    for (int y = 0; y < picture.size.y; ++y) {
        if (y > 0) text += ' ';
        for (int x = 0; x < picture.size.x; ++x)
            text += ".rgbw?"[std::ranges::find(known, picture.rgb(x, y)) - known.begin()];
    }
    return text;
}

} // namespace retick
