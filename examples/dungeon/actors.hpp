// The player and the mobs, who share one way of moving.
#pragma once

#include "things.hpp"

struct Controls {
    Stick move{Key::a,      Key::d,  Key::w,    Key::s,      Key::comma,
               Key::period, Key::up, Key::down, Pad::left_x, Pad::left_y};
    Axis turn{Key::left, Key::right, Pad::right_x};
    Axis tilt{Key::page_up, Key::page_down, Pad::right_y};
    Button fire{Mouse::left, Key::left_ctrl, Pad::right_trigger};
    Button jump{Key::space, Pad::south};
    Button crouch{Key::c, Pad::east};
    Button run{Key::left_shift, Pad::left_stick};
    Button quick_save{Key::f5};
    Button quick_load{Key::f9};
    Button pause{Key::escape, Pad::start};
};

/// What mobs know of the player. The root has one, and keeps it up to date.
struct Hunt {
    FlowField flow{};
    Vec2 prey{};
    int bites = 0; // That the player has yet to feel.
};

struct Mob {
    static constexpr float draw_radius = 16;

    Body body{.size = {9, 9}, .layer = mob_layer};
    FirstPerson walker{.speed = 30, .turn_speed = 5};
    Timer hurt{};
    Timer bite{};
    std::int16_t health = 3;
    bool alert = false;
    bool tame = false;

    void update(World& w) {
        Hunt& hunt = *w.first<Hunt>();
        const Vec2 gap = hunt.prey - body.pos;
        if (tame || dot(gap, gap) > 200 * 200) return wander(w);
        if (!alert && w.sees(body.pos, hunt.prey, {.mask = wall_layer})) {
            alert = true;
            w.play({.pitch = 110, .end_pitch = 190, .seconds = 0.35f, .wave = Waveform::saw},
                   {.at = body.pos});
        }
        if (!alert) return wander(w);
        if (w.running(hurt)) return;

        walker.move(w, body,
                    walker.towards(w, hunt.flow.way(w.first<Tilemap>()->layers[0], body.pos)));
        if (length(gap) > 14)
            bite = w.timer(0.4f);
        else if (!w.running(bite)) {
            bite = w.timer(0.9f);
            ++hunt.bites;
        }
    }

    void wander(World& w) {
        if (walker.move(w, body, {.move = {0, -0.5f}})) walker.angle += w.random(2, 4);
    }

    void take_hit(World& w) {
        alert = true;
        hurt = w.timer(0.15f);
        w.play({.pitch = 260,
                .end_pitch = --health > 0 ? 180.0f : 40.0f,
                .seconds = 0.25f,
                .wave = Waveform::saw},
               {.at = body.pos});
        if (health > 0) return;
        if (w.chance(0.4f)) spawn_loot(w, body.pos, Loot::charges);
        w.remove(*this);
    }

    void draw(Canvas& c) const {
        c.billboard({"mob.png", 4, 8, {.count = 4, .fps = 6}}, body.pos,
                    {.height = 20,
                     .facing = walker.angle,
                     .eight_sides = true,
                     .tint = c.world().running(hurt) ? blood : Color::white});
    }
};

/// What the player takes from one level to the next.
struct Supplies {
    int health = 100;
    int charges = 30;
};

struct Player {
    Body body{.size = {8, 8}, .layer = player_layer};
    FirstPerson walker{};
    Supplies supplies{};
    Timer reload{};
    Timer hurt{};
    Timer hint{};
    bool has_key = false;
    bool leaving = false;

    void update(World& w) {
        const auto& in = w.input<Controls>();
        const Vec2 look = w.look() + Vec2{0, in.tilt * 10};
        walker.move(w, body,
                    {in.move, in.turn, look, in.jump.pressed, in.crouch.down, in.run.down});
        w.listen({body.pos, walker.angle, 220});
        if (in.fire.down && !w.running(reload)) fire(w);
        for (const Ref near : w.overlapping(Rect::around(body.pos, {40, 40}), {.mask = wall_layer}))
            if (Door* door = w.get<Door>(near)) try_door(w, *door);

        const int bites = std::exchange(w.first<Hunt>()->bites, 0);
        if (bites == 0) return;
        supplies.health = max(supplies.health - 10 * bites, 0);
        hurt = w.timer(0.4f);
        w.play({.pitch = 200, .end_pitch = 60, .seconds = 0.2f, .wave = Waveform::noise});
    }

    void try_door(World& w, Door& door) {
        if (has_key) door.locked = false;
        if (door.locked)
            hint = w.timer(0.5f);
        else
            door.open(w);
    }

    /// Without charges the wand still works, but slowly.
    void fire(World& w) {
        reload = w.timer(supplies.charges > 0 ? 0.25f : 0.9f);
        supplies.charges = max(supplies.charges - 1, 0);
        w.play({.pitch = 1200, .end_pitch = 150, .seconds = 0.18f});
        const Hit hit = w.raycast(body.pos, body.pos + direction(walker.angle) * 320);
        if (Mob* mob = w.get<Mob>(hit.other)) mob->take_hit(w);
    }

    void on_touch(World& w, Touch t) {
        leaving = leaving || t.get<Exit>() != nullptr;
        const PickUp* item = t.get<PickUp>();
        if (item == nullptr) return;
        has_key = has_key || item->loot == Loot::key;
        if (item->loot == Loot::potion) supplies.health = min(supplies.health + 30, 100);
        if (item->loot == Loot::charges) supplies.charges += 12;
        w.remove(t.other);
        w.play({.pitch = 520, .end_pitch = 1040, .seconds = 0.2f, .wave = Waveform::triangle});
    }
};
