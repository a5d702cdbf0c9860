#include "draw/solids.hpp"

namespace retick::detail {
namespace {

/// Adds a sheet of quads. `vertex_at(u, v)` takes each from 0 to 1, with u to the right and v
/// downwards as the front is seen.
void add_sheet(Geometry& geometry, std::uint32_t columns, std::uint32_t rows,
               const auto& vertex_at) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    for (std::uint32_t row = 0; row <= rows; ++row)
        for (std::uint32_t column = 0; column <= columns; ++column)
            geometry.vertices.push_back(
                vertex_at(static_cast<float>(column) / static_cast<float>(columns),
                          static_cast<float>(row) / static_cast<float>(rows)));
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const auto pos = [&](std::uint32_t index) { return geometry.vertices[index].pos; };
        if (pos(a) != pos(b) && pos(b) != pos(c) && pos(c) != pos(a))
            geometry.indices.insert(geometry.indices.end(), {a, b, c});
    };
    for (std::uint32_t row = 0; row < rows; ++row)
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t above = first + row * (columns + 1) + column;
            const std::uint32_t below = above + columns + 1;
            add(above, below, below + 1);
            add(above, below + 1, above + 1);
        }
}

void add_square(Geometry& geometry, Vec3 middle, Vec3 right, Vec3 down) {
    add_sheet(geometry, 1, 1, [&](float u, float v) {
        return Vertex{middle + right * (u - 0.5f) + down * (v - 0.5f), cross(down, right), {u, v}};
    });
}

/// A whole turn ends exactly where it began, so that a seam has no crack.
Vec2 around(float turns) { return direction(2 * pi * (turns - floor(turns))); }

/// Round the y axis, from the back by way of the left.
Vec3 outwards(float turns) { return {-around(turns).y, 0, -around(turns).x}; }

Geometry made(const auto& build) {
    Geometry geometry;
    build(geometry);
    geometry.finish();
    return geometry;
}

} // namespace

const Geometry& unit_box() {
    static const Geometry box = made([](Geometry& geometry) {
        for (const Vec3 out : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}})
            add_square(geometry, out / 2, cross({0, 1, 0}, out), {0, -1, 0});
        for (const float up : {1.0f, -1.0f})
            add_square(geometry, {0, up / 2, 0}, {1, 0, 0}, {0, 0, up});
    });
    return box;
}

const Geometry& unit_plane() {
    static const Geometry plane =
        made([](Geometry& geometry) { add_square(geometry, {}, {1, 0, 0}, {0, 0, 1}); });
    return plane;
}

const Geometry& unit_sphere() {
    static const Geometry sphere = made([](Geometry& geometry) {
        add_sheet(geometry, 32, 16, [](float u, float v) {
            const Vec2 arc = v == 1 ? Vec2{-1, 0} : direction(pi * v);
            const Vec3 out = outwards(u) * arc.y + Vec3{0, arc.x, 0};
            return Vertex{out, out, {u, v}};
        });
    });
    return sphere;
}

const Geometry& unit_cylinder() {
    static const Geometry cylinder = made([](Geometry& geometry) {
        constexpr std::uint32_t sides = 32;
        add_sheet(geometry, sides, 1, [](float u, float v) {
            return Vertex{outwards(u) + Vec3{0, 0.5f - v, 0}, outwards(u), {u, v}};
        });
        for (const float up : {1.0f, -1.0f})
            add_sheet(geometry, sides, 1, [up](float u, float v) {
                const Vec3 out = outwards(u) * (up > 0 ? v : 1 - v);
                return Vertex{
                    out + Vec3{0, up / 2, 0}, {0, up, 0}, out.xz() / 2 + Vec2{0.5f, 0.5f}};
            });
    });
    return cylinder;
}

const Geometry& unit_knot() {
    static const Geometry knot = made([](Geometry& geometry) {
        // It winds twice round a ring, and three times through it.
        constexpr float ring = 0.56f;
        constexpr float winding = 0.28f;
        constexpr float tube = 1 - ring - winding;
        add_sheet(geometry, 100, 10, [](float u, float v) {
            const Vec2 round = around(2 * u);
            const Vec2 through = around(3 * u);
            const Vec3 radial{round.x, round.y, 0};
            const Vec3 away = radial * through.x + Vec3{0, 0, through.y}; // From the ring.
            const Vec3 along = Vec3{-round.y, round.x, 0} * (2 * (ring + winding * through.x)) +
                               (Vec3{0, 0, through.x} - radial * through.y) * (3 * winding);
            const Vec3 out = away * around(v).x + normalize(cross(along, away)) * around(v).y;
            return Vertex{radial * ring + away * winding + out * tube, out, {u, v}};
        });
    });
    return knot;
}

} // namespace retick::detail
