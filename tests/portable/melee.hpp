// A world that uses as much of the simulation as it can, to show up anything that is not
// repeatable.
#pragma once

#include "yard.hpp"

namespace melee {

using namespace retick;

struct Controls {
    Stick wind{Key::left, Key::right, Key::up, Key::down};
    Button shake{Key::space};
    Button rewind{Key::r};
};

constexpr Rect arena{0, 0, 600, 400};

struct Block {
    Body body;
};

struct Spark {
    Body body;
    Timer life;

    void update(World& w) {
        w.move(body);
        if (w.due(life)) w.remove(*this);
    }
    void on_touch(World& w, Touch t) const {
        if (t.get<Block>() != nullptr) w.remove(*this);
    }
};

struct Brawler {
    Body body;
    Body aura{.size = {40, 40}, .trigger = true};
    Ref rival{};
    std::vector<int> memories{};
    std::optional<std::string> cry{};
    int near = 0;

    void update(World& w) {
        body.vel += w.input<Controls>().wind * 9 + Vec2{sin(w.time()), 3};
        if (const Body* other = w.get<Body>(rival))
            body.vel += direction(angle_of(other->pos - body.pos)) * 5;
        w.move(body, static_cast<Response>(memories.size() % 4));
        aura.pos = body.pos;
        if (const Hit hit = w.raycast(body.pos, body.pos + body.vel)) rival = hit.other;
        if (w.chance(0.02f))
            w.spawn(Spark{{.pos = body.pos,
                           .size = {2, 2},
                           .vel = w.random_direction() * 900,
                           .trigger = true},
                          w.timer(1)});
        if (!arena.contains(body.pos)) w.remove(*this);
    }
    void on_touch(World& w, Touch t) {
        near += t.mine == &aura ? 1 : 0;
        if (t.get<Spark>() == nullptr) return;
        memories.push_back(w.random_int(0, 99) + near);
        cry = join("ouch ", pow(1.1f, exp(t.point.x / 600)));
        if (w.chance(0.05f)) t.theirs->pos = w.random_point(arena); // Behind the owner's back.
        if (memories.size() > 40) w.remove(*this);
    }
    void on_leave(World& w, Touch t) {
        near -= t.mine == &aura ? 1 : 0;
        if (w.chance(0.001f) && t.get<Brawler>() != nullptr) w.remove(t.other);
    }
};

struct Lift {
    Body body{.pos = {300, 300}, .size = {90, 8}, .platform = true};
    void update(World& w) { w.move_by(body, direction(w.time()) * 1.5f); }
};

struct Ring {
    Tilemap map{.layers = {{.tiles = TileGrid({38, 25})}}};

    static void start(World& w) {
        w.spawn<Lift>();
        w.spawn<Yard>();
        for (const Rect wall : {Rect{-20, -20, 640, 20}, Rect{-20, 400, 640, 20},
                                Rect{-20, 0, 20, 400}, Rect{600, 0, 20, 400}})
            w.spawn(Block{Body::filling(wall)});
    }
    void update(World& w) {
        const Int2 cell{w.random_int(0, 37), w.random_int(18, 24)};
        const auto shape = static_cast<TileShape>(max(w.random_int(-10, 5), 0));
        map.layers[0].tiles.set(cell, {1, shape, static_cast<std::uint8_t>(w.random_int(0, 7))});
        const Shape outline = w.chance(0.3f) ? Shape::circle : Shape::box;
        if (w.count<Brawler>() < 40)
            w.spawn(Brawler{{.pos = w.random_point(arena),
                             .size = w.random_point({2, 2, 30, 30}),
                             .step = 3,
                             .shape = outline}});
        if (w.input<Controls>().shake.pressed) w.freeze(0.05f);
        for (const Ref ref : w.overlapping(Rect::around(w.random_point(arena), {30, 30})))
            if (auto* brawler = w.get<Brawler>(ref)) brawler->body.pos.y -= w.random(0, 9);
        if (w.tick() == 3000) w.reset();
    }
};

inline GameDefinition game() {
    return make_game<Ring, Block, Lift, Brawler, Spark, Yard, Prop, Tumbler>(
        {.title = "Melee", .controls = Controls{}, .rewind = &Controls::rewind});
}

} // namespace melee
