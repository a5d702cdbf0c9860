// What the levels are made of. An object in a map whose class names one of these spawns it, and the
// object's properties fill the fields of the same names.
#pragma once

#include "controls.hpp"

constexpr Color gold = Color::hex(0xffc83c);
constexpr Color cream = Color::hex(0xfaf6e8);
constexpr Color ink = Color::hex(0x1a1830);

// Tiles and lifts are on the default layer, 1.
constexpr Layers ground_layer = 1;
constexpr Layers player_layer = 2;
constexpr Layers enemy_layer = 4;

struct Coin {
    Body body{.size = {10, 10}, .mask = player_layer, .trigger = true};
    void draw(Canvas& c) const { c.sprite({"coin.aseprite"}, body.pos); }
};

struct Spikes {
    Body body{.size = {10, 6}, .mask = player_layer, .trigger = true};
    void draw(Canvas& c) const { c.image("spikes.png", body.pos - Vec2{0, 5}); }
};

struct Checkpoint {
    Body body{.size = {16, 96}, .mask = player_layer, .trigger = true};
    Sprite flag{"flag.aseprite"};

    Vec2 foot() const { return {body.pos.x, body.rect().bottom()}; }
    void start(World& w) { w.animate(flag, "down"); }
    void draw(Canvas& c) const { c.sprite(flag, foot(), {.origin = {0.2f, 1}}); }
};

struct Goal {
    Body body{.size = {10, 160}, .mask = player_layer, .trigger = true};

    void draw(Canvas& c) const {
        const Vec2 foot{body.pos.x, body.rect().bottom()};
        c.image("door.png", foot, {.origin = {0.5f, 1}});
        c.blend(Blend::add);
        c.circle(foot - Vec2{0, 13}, 17 + 2 * sin(c.world().time() * 4), gold.faded(0.18f));
    }
};

/// Goes to and fro between where it starts and a point some way off.
struct Lift {
    Body body{.size = {48, 8}, .one_way = true, .platform = true};
    float across = 0;
    float up = 0;
    float seconds = 4; // For the round trip.
    Vec2 home{};

    void start(World& /*w*/) { home = body.pos; }
    void update(World& w) {
        const float out = (1 - cos(w.time() * 2 * pi / seconds)) / 2;
        w.move_by(body, home + Vec2{across, -up} * out - body.pos);
    }
    void draw(Canvas& c) const { c.image("lift.png", body.pos); }
};

/// A part of every kind that can be stomped, and that hurts otherwise.
struct Enemy {
    Body body{.size = {12, 10}, .layer = enemy_layer};
    Color blood;
};

struct Slime {
    Enemy enemy{.blood = Color::hex(0x70cc58)};
    float speed = -24;

    void update(World& w) {
        Body& body = enemy.body;
        body.vel = {speed, body.vel.y + 700 * w.dt};
        w.move(body, Response::walk);
        const Vec2 ahead = body.pos + Vec2{sign(speed) * 7, 0};
        const bool ledge =
            body.grounded && !w.raycast(ahead, ahead + Vec2{0, 22}, {.mask = ground_layer});
        if (ledge || body.vel.x == 0) speed = -speed;
    }
    void draw(Canvas& c) const {
        c.sprite({"slime.aseprite"}, enemy.body.pos - Vec2{0, 3}, {.flip_x = speed < 0});
    }
};

struct Bat {
    Enemy enemy{.blood = Color::hex(0x9a6ad0)};
    float across = 48;
    Vec2 home{};

    void start(World& /*w*/) { home = enemy.body.pos; }
    void update(World& w) {
        const Vec2 place = home + Vec2{across / 2 * sin(w.time() * 1.5f), 8 * sin(w.time() * 3)};
        w.move_by(enemy.body, place - enemy.body.pos);
    }
    void draw(Canvas& c) const { c.sprite({"bat.aseprite"}, enemy.body.pos); }
};
