// The ground and what stands on it. The game lives on the ground plane, where -y is ahead.
#pragma once

#include <retick/retick.hpp>
using namespace retick;

constexpr float half_width = 12;    // Of the track.
constexpr int obstacle_count = 64;  // At any one time.
constexpr float obstacle_gap = 2.5; // Along the track.

/// From 0 to 1. The course is the same in every run, so that one run can race another.
inline float scatter(int number, int salt) {
    auto bits = static_cast<std::uint32_t>(number) * 2654435761u + salt * 40503u;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 2246822519u;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

/// Keeps under the camera, a whole tile at a time, so that it seems to have no end.
struct Ground {
    static constexpr float tile = 16;
    int row = 0;

    void update(World& w) { row = to_int(w.first<Camera3>()->pos.z / tile); }

    void draw(Canvas& c) const {
        const float z = static_cast<float>(row - 4) * tile;
        const float length = 12 * tile;
        c.plane({0, 0, z}, {2 * half_width, length}, {.texture = "track.png", .repeat = {6, 48}});
        for (const float side : {-1.0f, 1.0f}) {
            c.plane({side * (half_width + 96), 0, z}, {192, length},
                    {.texture = "sand.png", .repeat = {24, 24}});
            c.box({side * half_width, 0.1f, z}, {0.3f, 0.2f, length},
                  {.color = Color::hex(0xffc83c), .glows = true});
            for (int place = row - 10; place <= row; ++place) draw_rock(c, place, side);
        }
    }

    static void draw_rock(Canvas& c, int place, float side) {
        static const Mesh rock = make_rock();
        const int number = (place & 63) * 2 + (side > 0 ? 1 : 0);
        const float size = 4 + 9 * scatter(number, 1);
        c.mesh(rock,
               {side * (half_width + 3 + size * 1.4f + 14 * scatter(number, 2)), 0, place * tile},
               {.rotation = {0, 6 * scatter(number, 3), 0}, .scale = {size, size, size}});
    }

    static Mesh make_rock() {
        std::vector<Vertex> corners;
        for (int side = 0; side < 5; ++side) {
            corners.push_back({.pos = {0.15f, 1.3f, 0}, .color = Color::hex(0xf0a070)});
            for (const int corner : {side + 1, side})
                corners.push_back(
                    {.pos = Vec3::above(direction(0.4f * pi * static_cast<float>(corner))),
                     .color = Color::hex(0x964860)});
        }
        return Mesh(corners);
    }
};

struct Obstacle {
    enum class Form : std::uint8_t { box, column, knot };

    int number = 0; ///< Along the course.
    Form form = Form::box;
    bool collidable = true;
    float size = 1; ///< Its radius on the ground.
    Body body{.layer = 2, .mask = 0, .shape = Shape::circle};
    static constexpr float draw_radius = 8;

    /// The obstacle with this number, placed at `y`.
    static Obstacle make(int number, float y) {
        Obstacle made{number, static_cast<Form>(to_int(3 * scatter(number, 4))),
                      scatter(number, 5) > 0.12f, 0.6f + 0.7f * scatter(number, 6)};
        made.body.pos = {(2 * scatter(number, 7) - 1) * (half_width - made.size), y};
        made.body.size = {2 * made.size, 2 * made.size};
        return made;
    }

    /// Once it is behind the camera, it becomes the next one in the fog ahead.
    void update(World& w) {
        if (body.pos.y > w.first<Camera3>()->pos.z + 4)
            *this = make(number + obstacle_count, body.pos.y - obstacle_count * obstacle_gap);
    }

    void draw(Canvas& c) const {
        constexpr std::array colors{Color::hex(0xe24448), Color::hex(0xfaf6e8),
                                    Color::hex(0xffc83c)};
        Look3 look{.color = collidable ? colors[static_cast<std::size_t>(form)]
                                       : Color::hex(0x70f0b0).faded(0.55f)};
        const float turn = 6 * scatter(number, 8);
        if (!collidable) c.light(Vec3::above(body.pos, 1), Color::hex(0x50e090), 5);
        switch (form) {
        case Form::box:
            look.rotation.y = turn;
            return c.box(Vec3::above(body.pos, 0.85f * size), Vec3{1.7f, 1.7f, 1.7f} * size, look);
        case Form::column: return c.cylinder(Vec3::above(body.pos, 2.5f), size, 5, look);
        case Form::knot:
            look.rotation = {0, turn + c.time(), c.time()};
            return c.knot(Vec3::above(body.pos, 1.2f * size), 1.15f * size, look);
        }
    }
};
