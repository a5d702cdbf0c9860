// A world that uses as much of the simulation as it can, to show up anything that is not
// repeatable.
#pragma once

#include <retick/retick.hpp>

namespace melee {

using namespace retick;

struct Controls {
    Stick wind{Key::left, Key::right, Key::up, Key::down};
    Button shake{Key::space};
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
        w.move(body, static_cast<Response>(memories.size() % 3));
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

struct Ring {
    static void start(World& w) {
        for (const Rect wall : {Rect{-20, -20, 640, 20}, Rect{-20, 400, 640, 20},
                                Rect{-20, 0, 20, 400}, Rect{600, 0, 20, 400}})
            w.spawn(Block{Body::filling(wall)});
    }
    static void update(World& w) {
        if (w.count<Brawler>() < 40)
            w.spawn(
                Brawler{{.pos = w.random_point(arena), .size = w.random_point({2, 2, 30, 30})}});
        if (w.input<Controls>().shake.pressed) w.freeze(0.05f);
        for (const Ref ref : w.overlapping(Rect::around(w.random_point(arena), {30, 30})))
            if (auto* brawler = w.get<Brawler>(ref)) brawler->body.pos.y -= w.random(0, 9);
        if (w.tick() == 3000) w.reset();
    }
};

inline Game game() {
    return make_game<Ring, Block, Brawler, Spark>({.title = "Melee", .controls = Controls{}});
}

} // namespace melee
