// Bodies in space of every shape and gait, among lifts and triggers. It joins the melee.
#pragma once

#include <retick/retick.hpp>

namespace melee {

using namespace retick;

/// Of any shape and size, somewhere over the yard.
inline Body3 any_body(World& w) {
    Body3 body{.step = 0.3f, .shape = static_cast<Shape3>(w.random_int(0, 2))};
    const Vec2 place = w.random_point({-5, -5, 10, 10});
    body.pos = Vec3::above(place, w.random(0, 3));
    const Vec2 base = w.random_point({0.5f, 0.5f, 1.5f, 1.5f});
    body.size = Vec3::above(base, w.random(0.2f, 2));
    return body;
}

struct Prop {
    Body3 body;
    void update(World& w) {
        if (body.platform) w.move_by(body, Vec3{cos(w.time()), sin(w.time() * 2), 0} * 0.04f);
    }
};

struct Tumbler {
    Body3 body;
    int touches = 0;
    Vec3 seen{};

    void update(World& w) {
        body.vel += normalize(-body.pos) * 0.1f + Vec3{0, -20 * w.dt, 0};
        if (body.grounded && w.chance(0.02f)) body.vel = Vec3::above(w.random_direction() * 6, 6);
        w.move(body, static_cast<Response>(touches / 50 % 4));
        seen += w.raycast(body.pos, body.pos + body.vel).normal;
        if (body.pos.y < -9 || touches > 400) w.remove(*this);
    }
    void on_touch(World&, Touch t) {
        ++touches;
        seen += t.point3 * t.normal3;
    }
    void on_leave(World& w, Touch t) {
        touches += static_cast<int>(w.overlapping(*t.theirs3).size());
    }
};

struct Yard {
    Body3 floor{.pos = {0, -0.5f, 0}, .size = {16, 1, 16}};

    static void start(World& w) {
        for (int index = 0; index < 12; ++index) {
            Body3 body = any_body(w);
            body.trigger = index % 4 == 0;
            body.one_way = index % 6 == 1;
            body.platform = index < 3;
            w.spawn(Prop{body});
        }
    }
    static void update(World& w) {
        if (w.count<Tumbler>() < 12) w.spawn(Tumbler{any_body(w)});
    }
};

} // namespace melee
