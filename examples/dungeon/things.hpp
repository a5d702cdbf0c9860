// The dungeon's blocks, doors and pick-ups. A cell is 16 units wide.
#pragma once

#include <retick/retick.hpp>
using namespace retick;

constexpr Color gold = Color::hex(0xffc83c);
constexpr Color cream = Color::hex(0xfaf6e8);
constexpr Color blood = Color::hex(0xe24448);
constexpr std::array<Color, max_players> robes{
    Color::hex(0x78a8ff), Color::hex(0xffd860), Color::hex(0x80e070), Color::hex(0xe090ff),
    Color::hex(0x70e8e0), Color::hex(0xffa060), Color::hex(0xffa0c0), cream};

constexpr Layers wall_layer = 1;
constexpr Layers player_layer = 2;
constexpr Layers mob_layer = 4;

// A tile's id is its place in `blocks`.
constexpr Tile hall{1};
constexpr Tile lit_hall{2};
constexpr Tile yard{3};
constexpr Tile stone{4, TileShape::solid};
constexpr Tile brick{5, TileShape::solid};
constexpr Tile bars{6, TileShape::solid};
constexpr Tile crate{7, TileShape::solid};
constexpr std::array<Block, 8> blocks{{
    {},
    {.floor = "floor.png", .ceiling = "ceiling.png", .light = 0.7f},
    {.floor = "floor.png", .ceiling = "ceiling.png"},
    {.floor = "moss.png"},
    {.wall = "stone.png"},
    {.wall = "brick.png"},
    {.wall = "bars.png", .floor = "floor.png", .ceiling = "ceiling.png"},
    {.wall = "crate.png", .height = 0.6f, .floor = "crate.png", .ceiling = "ceiling.png"},
}};

/// Slides into the wall for a while when it is opened.
struct Door {
    static constexpr float draw_radius = 32;

    Body body;
    bool locked = false;
    Vec2 shut{};
    Vec2 along{}; // From its middle to one end.
    Timer held{};
    float gap = 0;

    void start(World& w) {
        const bool north_south = !w.at(body.pos + Vec2{16, 0}).empty();
        along = north_south ? Vec2{8, 0} : Vec2{0, 8};
        body.size = north_south ? Vec2{16, 2} : Vec2{2, 16};
        shut = body.pos;
    }
    void open(World& w) {
        if (!w.running(held))
            w.play({.pitch = 70, .end_pitch = 140, .seconds = 0.5f, .wave = Waveform::noise},
                   {.at = shut});
        held = w.timer(2);
    }
    void update(World& w) {
        if (gap == 0 && !w.running(held)) return;
        const bool blocked =
            !w.overlapping(Rect::around(shut, {16, 16}), {.mask = ~wall_layer}).empty();
        gap = approach(gap, w.running(held) || blocked ? 1 : 0, 2.5f * w.dt);
        body.pos = shut + along * (2 * gap);
    }
    void draw(Canvas& c) const {
        c.panel(locked ? Asset("locked.png") : Asset("door.png"), body.pos - along,
                body.pos + along, 32);
    }
};

/// In the order of the frames of its sheet.
enum class Loot : std::uint8_t { key, potion, charges };

struct PickUp {
    static constexpr float draw_radius = 8;

    Body body{.size = {8, 8}, .mask = player_layer, .trigger = true};
    Loot loot = Loot::potion;

    Sprite picture() const { return {"loot.png", 3, 1, {.first = static_cast<int>(loot)}}; }
    void draw(Canvas& c) const {
        c.billboard(picture(), body.pos,
                    {.height = 8, .z = 4 + sin(c.world().time() * 3), .glows = true});
    }
};

struct Exit {
    Body body{.size = {8, 8}, .mask = player_layer, .trigger = true};

    void update(World& w) const { w.loop("hum.wav", {.at = body.pos}); }
    void draw(Canvas& c) const {
        c.billboard({"exit.png", 4, 1, {.count = 4, .fps = 8}}, body.pos,
                    {.height = 26, .glows = true});
    }
};

inline void spawn_loot(World& w, Vec2 pos, Loot loot) {
    PickUp item{.loot = loot};
    item.body.pos = pos;
    w.spawn(item);
}
