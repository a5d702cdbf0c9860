// Clips ears to get triangles, then joins neighbours for as long as they stay convex.
#include "import/map_hulls.hpp"

#include <retick/error.hpp>
#include <retick/text.hpp>

namespace retick::detail {
namespace {

using Outline = std::vector<Vec2>;

/// The work grows with the cube of this, and a shape traced around a tile has a few dozen.
constexpr std::size_t max_outline_corners = 256;

/// Positive where the path turns clockwise on screen.
double bend(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// A corner between its neighbours.
std::array<Vec2, 3> around(const Outline& outline, std::size_t index) {
    const std::size_t count = outline.size();
    return {outline[(index + count - 1) % count], outline[index], outline[(index + 1) % count]};
}

double bend_at(const Outline& outline, std::size_t index) {
    const auto [a, b, c] = around(outline, index);
    return bend(a, b, c);
}

void drop_straight_corners(Outline& outline) {
    for (std::size_t index = 0; index < outline.size();) {
        if (bend_at(outline, index) != 0) {
            ++index;
        } else {
            outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(index));
            index = 0;
        }
    }
}

bool is_ear(const Outline& outline, std::size_t index) {
    const auto [a, b, c] = around(outline, index);
    return bend(a, b, c) > 0 && std::ranges::none_of(outline, [&](Vec2 point) {
               return point != a && point != b && point != c && bend(a, b, point) >= 0 &&
                      bend(b, c, point) >= 0 && bend(c, a, point) >= 0;
           });
}

/// Adds `other` to `part` if they share an edge and make a hull together.
bool absorb(Outline& part, const Outline& other) {
    for (std::size_t ours = 0; ours < part.size(); ++ours) {
        for (std::size_t theirs = 0; theirs < other.size(); ++theirs) {
            if (part[ours] != other[(theirs + 1) % other.size()] ||
                part[(ours + 1) % part.size()] != other[theirs])
                continue;
            Outline both;
            for (std::size_t step = 1; step < part.size(); ++step)
                both.push_back(part[(ours + step) % part.size()]);
            for (std::size_t step = 1; step < other.size(); ++step)
                both.push_back(other[(theirs + step) % other.size()]);
            if (both.size() > Map::Hull::max_corners) return false;
            for (std::size_t index = 0; index < both.size(); ++index)
                if (bend_at(both, index) < 0) return false;
            part = std::move(both);
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<Map::Hull> convex_parts(std::vector<Vec2> outline) {
    if (outline.size() > max_outline_corners)
        throw Error(join("a collision shape has more than ", max_outline_corners, " corners"));
    drop_straight_corners(outline);
    double area = 0;
    for (std::size_t index = 2; index < outline.size(); ++index)
        area += bend(outline[0], outline[index - 1], outline[index]);
    if (area < 0) std::ranges::reverse(outline);

    std::vector<Map::Hull> hulls;
    while (outline.size() >= 3) {
        std::size_t ear = 0;
        while (ear < outline.size() && !is_ear(outline, ear)) ++ear;
        if (ear == outline.size()) throw Error("a collision polygon crosses itself");
        const auto [a, b, c] = around(outline, ear);
        Outline part{a, b, c};
        std::erase_if(hulls, [&](const Map::Hull& hull) { return absorb(part, hull.corners); });
        hulls.push_back({std::move(part)});
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(ear));
        drop_straight_corners(outline);
    }
    for (Map::Hull& hull : hulls) drop_straight_corners(hull.corners);
    return hulls;
}

} // namespace retick::detail
