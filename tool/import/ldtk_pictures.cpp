#include "import/ldtk_pictures.hpp"

#include "assets/spelling.hpp"

namespace retick::detail {
namespace {

/// Each way. A wall of bricks the size of a large level stays well within it.
constexpr int max_repeats = 1024;

/// A piece along one axis: pixels of the picture, and where they go in the entity.
struct Stretch {
    int from = 0;
    int count = 0;
    float to = 0;
    float length = 0;
};

void add_repeats(std::vector<Stretch>& stretches, int from, int count, int to, int room) {
    if (count <= 0) return;
    if (room / count > max_repeats)
        throw Error(join("its tile repeats more than ", max_repeats, " times"));
    for (int done = 0; done < room; done += count) {
        const int part = min(count, room - done);
        stretches.push_back({from, part, static_cast<float>(to + done), static_cast<float>(part)});
    }
}

/// `scales` are those that would stretch the picture to fit, across and down.
std::vector<Stretch> along(const std::string& mode, int size, float room, float pivot, Vec2 scales,
                           Int2 borders) {
    const auto about_pivot = [&](int from, int count, float length) {
        return std::vector{Stretch{from, count, (room - length) * pivot, length}};
    };
    const auto natural = static_cast<float>(size);
    if (mode == "Stretch") return about_pivot(0, size, room);
    if (mode == "FitInside") return about_pivot(0, size, natural * min(scales.x, scales.y));
    if (mode == "FullSizeUncropped") return about_pivot(0, size, natural);
    if (mode == "Cover" || mode == "FullSizeCropped") {
        const float scale = mode == "Cover" ? max(scales.x, scales.y) : 1;
        const int count = clamp(to_int(room / scale + 0.5f), 1, size);
        return about_pivot(to_int(static_cast<float>(size - count) * pivot), count,
                           min(room, natural * scale));
    }
    if (mode != "Repeat" && mode != "NineSlice")
        throw Error(join("the tile render mode ", quoted_text(mode), " is not supported"));

    const int whole = to_int(room);
    const auto [before, after] = mode == "NineSlice" ? borders : Int2{};
    std::vector<Stretch> stretches;
    add_repeats(stretches, 0, before, 0, before);
    add_repeats(stretches, before, size - before - after, before, whole - before - after);
    add_repeats(stretches, size - after, after, whole - after, after);
    return stretches;
}

} // namespace

std::vector<Piece> entity_pieces(const Json& definition, PixelRect picture, Rect area, Vec2 pivot) {
    const std::string mode = text_field(definition, "tileRenderMode", "Stretch");
    const Int2 size = picture.size();
    const Vec2 scales{area.width / static_cast<float>(size.x),
                      area.height / static_cast<float>(size.y)};
    const Vec2 top_right = pair_field(definition, "nineSliceBorders");
    const Vec2 bottom_left = pair_field(definition, "nineSliceBorders", {}, 2);
    const auto columns = along(mode, size.x, area.width, pivot.x, scales,
                               {to_int(bottom_left.y), to_int(top_right.y)});
    const auto rows = along(mode, size.y, area.height, pivot.y, scales,
                            {to_int(top_right.x), to_int(bottom_left.x)});
    std::vector<Piece> pieces;
    for (const Stretch& row : rows) {
        for (const Stretch& column : columns) {
            const Int2 corner{picture.left + column.from, picture.top + row.from};
            pieces.push_back(
                {{corner.x, corner.y, corner.x + column.count, corner.y + row.count},
                 {area.left + column.to, area.top + row.to, column.length, row.length}});
        }
    }
    return pieces;
}

} // namespace retick::detail
