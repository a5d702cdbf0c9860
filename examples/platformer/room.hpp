// `--level room`: a hero and a wanderer, moved by hand-written physics.
// It ticks only 20 times a second; the engine draws the motion in between.
#pragma once

#include "controls.hpp"

// In pixels and seconds: 1 px/tick², 6 px/tick and 16 px/tick.
constexpr float gravity = 400;
constexpr float walk_speed = 120;
constexpr float jump_speed = 320;

struct Barrier {
    Body body;
    void draw(Canvas& c) const { c.rect(body.rect(), Color::black); }
};

// What the hero and the wanderer share: falling, and facing the way they walk.
struct Mob {
    Body body;
    Sprite sprite;
    bool faces_left = false;

    void update(World& w) {
        if (body.vel.x != 0) faces_left = body.vel.x < 0;
        body.vel.y += gravity * w.dt;
        w.move(body);
    }
    void draw(Canvas& c) const { c.sprite(sprite, body.pos, {.scale = 4, .flip_x = faces_left}); }
};

struct Hero {
    Mob mob{.body = {.pos = {200, 300}, .size = {64, 64}}, .sprite = {.image = "hero.aseprite"}};

    void update(World& w) {
        const auto& in = w.input<Controls>();
        Body& body = mob.body;
        body.vel.x = in.walk * walk_speed;
        if (in.jump.pressed && body.grounded) {
            body.vel.y = -jump_speed;
            w.play({.pitch = 260, .end_pitch = 620, .seconds = 0.15f});
        }
        mob.update(w);
        w.animate(mob.sprite, !body.grounded ? "jump" : body.vel.x != 0 ? "run" : "stand");
    }
    void draw(Canvas& c) const { mob.draw(c); }
};

struct Wanderer {
    Mob mob{.body = {.pos = {80, 330}, .size = {64, 64}},
            .sprite = {.image = "wanderer.png", .columns = 4, .animation = {.count = 4, .fps = 5}}};

    void update(World& w) {
        if (w.chance(0.1f)) mob.body.vel.x = w.random_int(-2, 2) / w.dt;
        mob.update(w);
    }
    void draw(Canvas& c) const { mob.draw(c); }
};

inline void configure_room(Settings& settings) {
    settings.size = {400, 400};
    settings.tick_rate = 20;
    settings.background = Color::hex(0x3b6fd9);
    settings.pixel_art = false;
}

inline void build_room(World& w) {
    for (Rect rect : {Rect{0, 0, 30, 400}, Rect{30, 370, 370, 30}, Rect{370, 0, 400, 400},
                      Rect{250, 270, 150, 30}, Rect{0, 190, 150, 30}})
        w.spawn(Barrier{Body::filling(rect)});
    w.spawn(Wanderer{});
    w.spawn(Hero{});
}
