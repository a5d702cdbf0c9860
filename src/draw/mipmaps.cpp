#include "draw/mipmaps.hpp"

namespace retick::detail {
namespace {

/// The mean of an area of premultiplied pixels.
Pixel mean(const Pixel* pixels, int stride, PixelRect area) {
    const auto count = static_cast<Pixel>(area.size().x * area.size().y);
    Pixel result = 0;
    for (const int shift : {0, 8, 16, 24}) {
        Pixel sum = count / 2;
        for (int y = area.top; y < area.bottom; ++y)
            for (int x = area.left; x < area.right; ++x)
                sum += pixels[y * stride + x] >> shift & 255;
        result |= sum / count << shift;
    }
    return result;
}

Pixel straightened(Pixel pixel) {
    const Pixel alpha = pixel >> 24;
    if (alpha == 0 || alpha == 255) return pixel;
    Pixel result = alpha << 24;
    for (const int shift : {0, 8, 16})
        result |= min(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, Pixel{255}) << shift;
    return result;
}

} // namespace

Mipmaps::Mipmaps(const SpriteFrame& frame, Alpha alpha) {
    Int2 size{max(frame.size.x, 1), max(frame.size.y, 1)};
    levels_.push_back({0, size});
    texels_.resize(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    const Texture& part = frame.texture;
    const Int2 at = frame.offset;
    const PixelRect kept =
        PixelRect{at.x, at.y, at.x + part.width, at.y + part.height}.within({0, 0, size.x, size.y});
    for (int y = kept.top; y < kept.bottom; ++y)
        for (int x = kept.left; x < kept.right; ++x)
            texels_[y * size.x + x] =
                part.pixels[(part.top + y - at.y) * part.stride + part.left + x - at.x];
    has_holes_ = std::ranges::min(texels_) < least_solid;
    const auto below = [&](Pixel opacity) {
        return std::ranges::count_if(texels_, [=](Pixel texel) { return texel >> 24 < opacity; });
    };
    translucent_ = below(240) - below(16) > (std::ssize(texels_) - below(16)) / 4;

    while (size != Int2{1, 1}) {
        const Level larger = levels_.back();
        size = {max(size.x / 2, 1), max(size.y / 2, 1)};
        levels_.push_back({static_cast<std::uint32_t>(texels_.size()), size});
        const auto column = [&](int x) { return x * larger.size.x / size.x; };
        const auto row = [&](int y) { return y * larger.size.y / size.y; };
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                texels_.push_back(mean(&texels_[larger.first], larger.size.x,
                                       {column(x), row(y), column(x + 1), row(y + 1)}));
    }
    if (alpha == Alpha::straight) std::ranges::transform(texels_, texels_.begin(), straightened);
}

} // namespace retick::detail
