// Writing a TrueType file with three glyphs.
#pragma once

#include "importing.hpp"

#include <map>

namespace retick::detail::truetype {

/// One contour of straight edges.
inline Bytes contour(const std::vector<Int2>& points) {
    Bytes across;
    Bytes down;
    Int2 last;
    for (const Int2 point : points) {
        across += big_words({point.x - last.x});
        down += big_words({point.y - last.y});
        last = point;
    }
    Bytes glyph = big_words({1, 0, 0, 800, 800, static_cast<int>(points.size()) - 1, 0}) +
                  Bytes(points.size(), 1) + across + down;
    glyph.resize(40);
    return glyph;
}

/// Each moves B 100 units nearer after A.
inline std::pair<std::string, Bytes> kern_table() {
    return {"kern", big_words({0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100})};
}

inline std::pair<std::string, Bytes> gpos_table() {
    const Bytes scripts = big_words({1}) + "latn" + big_words({8, 4, 0, 0, 0xffff, 1, 0});
    const Bytes features = big_words({1}) + "kern" + big_words({8, 0, 1, 0});
    const Bytes lookups = big_words({1, 4, 2, 0, 1, 8});
    const Bytes pairs = big_words({1, 18, 4, 0, 1, 12, 1, 2, -100, 1, 1, 1});
    return {"GPOS", big_words({1, 0, 10, 30, 44}) + scripts + features + lookups + pairs};
}

/// A line is 1000 units high, with its baseline 800 down, and each glyph is 500 wide. A is a box of
/// 400 by 700, and B its lower left half. The glyph for missing characters is a box of 100 by 100.
inline Bytes file(const std::pair<std::string, Bytes>& kerning = kern_table(), int line_gap = 0) {
    const std::map<std::string, Bytes> tables{
        kerning,
        {"cmap", big_words({0, 1,   3, 10, 0, 12,  12, 0,   0, 52, 0, 0,    0, 3,    0, ' ',
                            0, ' ', 0, 3,  0, 'A', 0,  'B', 0, 1,  0, 0xe9, 0, 0xe9, 0, 1})},
        {"glyf", contour({{0, 0}, {0, 100}, {100, 100}, {100, 0}}) +
                     contour({{0, 0}, {0, 700}, {400, 700}, {400, 0}}) +
                     contour({{0, 0}, {0, 700}, {400, 0}})},
        {"head", big_words({1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000}) + Bytes(34, 0)},
        {"hhea", big_words({1, 0, 800, -200, line_gap}) + Bytes(24, 0) + big_words({4})},
        {"hmtx", big_words({500, 0, 500, 0, 500, 0, 500, 0})},
        {"loca", big_words({0, 20, 40, 60, 60})},
        {"maxp", big_words({1, 0, 4}) + Bytes(26, 0)}};
    const auto count = static_cast<int>(tables.size());
    Bytes directory = big_words({1, 0, count, 0, 0, 0});
    Bytes contents;
    for (const auto& [name, table] : tables) {
        directory += name + big_words({0, 0, 0, 12 + 16 * count + static_cast<int>(contents.size()),
                                       0, static_cast<int>(table.size())});
        contents += table + Bytes(table.size() % 4, 0);
    }
    return directory + contents;
}

} // namespace retick::detail::truetype
