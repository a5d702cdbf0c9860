// Writing small Aseprite files, and looking at the sheets that come of them.
#pragma once

#include "importing.hpp"

#include "host/desktop/codecs.hpp"

namespace retick::detail::aseprite {

inline Bytes block(const Bytes& contents) {
    const auto size = static_cast<int>(contents.size()) + 4;
    return little_words({size, size >> 16}) + contents;
}

inline Bytes chunk(int type, const Bytes& contents) {
    return block(little_words({type}) + contents);
}
inline Bytes named(const std::string& name) {
    return little_words({static_cast<int>(name.size())}) + name;
}

/// From 0xAARRGGBB.
inline Bytes rgba(std::initializer_list<std::uint32_t> pixels) {
    Bytes bytes;
    for (const std::uint32_t pixel : pixels)
        for (const int shift : {16, 8, 0, 24}) bytes += static_cast<char>(pixel >> shift);
    return bytes;
}

struct Layer {
    int flags = 1;
    int type = 0;
    int depth = 0;
    int mode = 0;
    int opacity = 255;
};

inline Bytes layer(const std::string& name, Layer how = {}) {
    return chunk(0x2004,
                 little_words({how.flags, how.type, how.depth, 0, 0, how.mode, how.opacity, 0}) +
                     named(name) + little_words({0, 0}));
}

struct Cel {
    int layer = 0;
    Int2 pos{};
    int opacity = 255;
    int z_index = 0;
};

inline Bytes any_cel(Cel how, int type, const Bytes& contents) {
    return chunk(0x2005, little_words({how.layer, how.pos.x, how.pos.y}) +
                             static_cast<char>(how.opacity) + little_words({type, how.z_index}) +
                             Bytes(5, 0) + contents);
}

inline Bytes cel(Int2 size, const Bytes& pixels, Cel how = {}) {
    return any_cel(how, 2, little_words({size.x, size.y}) + compress(pixels));
}

inline Bytes dot(std::uint32_t color, Cel how = {}) { return cel({1, 1}, rgba({color}), how); }

inline Bytes tag(int from, int to, int direction, int repeats = 0) {
    return chunk(0x2018, little_words({1, 0, 0, 0, 0, from, to}) + static_cast<char>(direction) +
                             little_words({repeats}) + Bytes(10, 0) + named("walk"));
}

inline Bytes frame(const std::vector<Bytes>& chunks, int milliseconds = 100) {
    Bytes contents = little_words({0xf1fa, static_cast<int>(chunks.size()), milliseconds, 0, 0, 0});
    for (const Bytes& one : chunks) contents += one;
    return block(contents);
}

inline Bytes file(Int2 size, const std::vector<Bytes>& frames, int bits = 32, int flags = 1) {
    Bytes contents =
        little_words({0xa5e0, static_cast<int>(frames.size()), size.x, size.y, bits, flags});
    contents.resize(124);
    for (const Bytes& one : frames) contents += one;
    return block(contents);
}

using Pixels = std::vector<std::uint32_t>;

/// A frame with its margin put back, premultiplied.
inline Pixels shown(const Sheet& sheet, std::size_t index = 0) {
    const auto& [picture, offset, milliseconds] = sheet.frames.at(index);
    Pixels pixels(area_of(sheet.size));
    for (int y = 0; y < picture.area.size().y; ++y)
        for (int x = 0; x < picture.area.size().x; ++x)
            pixels.at((offset.y + y) * sheet.size.x + offset.x + x) =
                picture.source
                    .pixels[(picture.area.top + y) * picture.source.size.x + picture.area.left + x];
    return pixels;
}

} // namespace retick::detail::aseprite
