// The players and the mobs, who share one way of moving.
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

/// What mobs know of a player.
struct Hunt {
    FlowField flow{};
    Vec2 prey{};
    int bites = 0; // That the player has yet to feel.
    bool over = false;

    void follow(const TileLayer& plan, Vec2 pos) {
        if (flow.ways.empty() || plan.cell_at(prey) != plan.cell_at(pos)) flow.build(plan, pos, 16);
        flow.goal = prey = pos;
    }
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
        Hunt* hunt = tame ? nullptr : nearest_hunt(w);
        if (hunt == nullptr) return wander(w);
        if (!alert && w.sees(body.pos, hunt->prey, {.mask = wall_layer})) {
            alert = true;
            w.play({.pitch = 110, .end_pitch = 190, .seconds = 0.35f, .wave = Waveform::saw},
                   {.at = body.pos});
        }
        if (!alert) return wander(w);
        if (w.running(hurt)) return;

        walker.move(w, body,
                    walker.towards(w, hunt->flow.way(w.first<Tilemap>()->layers[0], body.pos)));
        if (distance(hunt->prey, body.pos) > 14)
            bite = w.timer(0.4f);
        else if (!w.running(bite)) {
            bite = w.timer(0.9f);
            ++hunt->bites;
        }
    }

    Hunt* nearest_hunt(World& w) const {
        Hunt* nearest = nullptr;
        float reach = 200;
        w.each<Hunt>([&](Hunt& hunt) {
            if (hunt.over || distance(hunt.prey, body.pos) > reach) return;
            nearest = &hunt;
            reach = distance(hunt.prey, body.pos);
        });
        return nearest;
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

/// What a player takes from one level to the next.
struct Supplies {
    int health = 100;
    int charges = 30;
};

struct Player {
    Body body{.size = {8, 8}, .layer = player_layer, .mask = ~player_layer};
    FirstPerson walker{};
    int seat = 0;
    Supplies supplies{};
    Hunt hunt{};
    Timer reload{};
    Timer hurt{};
    Timer hint{};
    bool has_key = false;
    bool leaving = false;

    bool dead() const { return supplies.health == 0; }

    void update(World& w) {
        hunt.over = dead();
        if (dead()) return;
        const auto& in = w.input<Controls>(seat);
        const Vec2 look = w.look(seat) + Vec2{0, in.tilt * 10};
        walker.move(w, body,
                    {in.move, in.turn, look, in.jump.pressed, in.crouch.down, in.run.down});
        w.listen({body.pos, walker.angle, 220}, seat);
        if (in.fire.down && !w.running(reload)) fire(w);
        for (const Ref near : w.overlapping(Rect::around(body.pos, {40, 40}), {.mask = wall_layer}))
            if (Door* door = w.get<Door>(near)) try_door(w, *door);

        const int bites = std::exchange(hunt.bites, 0);
        if (bites == 0) return;
        supplies.health = max(supplies.health - 10 * bites, 0);
        hurt = w.timer(dead() ? 5 : 0.4f);
        w.play({.pitch = 200, .end_pitch = 60, .seconds = 0.2f, .wave = Waveform::noise},
               {.at = body.pos});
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
        w.play({.pitch = 1200, .end_pitch = 150, .seconds = 0.18f}, {.at = body.pos});
        const Hit hit =
            w.raycast(body.pos, body.pos + direction(walker.angle) * 320, {.mask = ~player_layer});
        if (Mob* mob = w.get<Mob>(hit.other)) mob->take_hit(w);
    }

    void on_touch(World& w, Touch t) {
        leaving = leaving || t.get<Exit>() != nullptr;
        const PickUp* item = t.get<PickUp>();
        if (item == nullptr) return;
        if (item->loot == Loot::key) w.each<Player>([](Player& each) { each.has_key = true; });
        if (item->loot == Loot::potion) supplies.health = min(supplies.health + 30, 100);
        if (item->loot == Loot::charges) supplies.charges += 12;
        w.remove(t.other);
        w.play({.pitch = 520, .end_pitch = 1040, .seconds = 0.2f, .wave = Waveform::triangle},
               {.at = body.pos});
    }

    void draw(Canvas& c) const {
        if (seat == c.player() || dead()) return;
        const int steps = walker.moved == Vec2{} ? 1 : 4;
        c.billboard(
            {"wizard.png", 4, 8, {.count = steps, .fps = 8}}, body.pos,
            {.height = 22, .facing = walker.angle, .eight_sides = true, .tint = robes[seat]});
    }
};

/// The player in a seat, or null.
inline const Player* player_in(const World& w, int seat) {
    const Player* found = nullptr;
    w.each<Player>([&](const Player& player) { found = player.seat == seat ? &player : found; });
    return found;
}
