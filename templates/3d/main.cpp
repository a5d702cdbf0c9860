// Roll with the arrow keys, jump with Space, and climb for the knots.
#include <retick/retick.hpp>
using namespace retick;

struct Controls {
    Stick move{Key::left, Key::right, Key::up, Key::down, Pad::left_x, Pad::left_y};
    Button jump{Key::space, Pad::south};
};

struct Crate {
    Body3 body;
    Color color = Color::hex(0xde842c);
    void draw(Canvas& c) const { c.box(body.pos, body.size, {.color = color}); }
};

struct Coin {
    Body3 body{.trigger = true};
    void draw(Canvas& c) const {
        c.knot(body.pos, 0.5f, {.color = Color::yellow, .rotation = {0, 2 * c.time(), 0}});
    }
};

struct Player {
    Body3 body{.pos = {0, 0.5, 0}, .shape = Shape3::sphere};
    Camera3 camera;
    int score = 0;

    static void start(World& w) {
        w.spawn(Crate{{.pos = {0, -0.5, -10}, .size = {24, 1, 40}}, Color::hex(0x70cc58)});
        for (int step = 1; step <= 6; ++step) {
            const Vec3 top{step % 2 * 3 + 1, step, -3 * step};
            w.spawn(Crate{{.pos = top * Vec3{1, 0.5, 1}, .size = {2.5, step, 2.5}}});
            w.spawn(Coin{{.pos = top + Vec3{0, 1, 0}, .trigger = true}});
        }
    }

    void update(World& w) {
        const auto& in = w.input<Controls>();
        body.vel = Vec3::above(in.move * 6, body.vel.y - 25 * w.dt);
        if (in.jump.pressed && body.grounded) body.vel.y = 9;
        w.move(body, Response::walk);
        camera.chase(w, body.pos);
        if (body.pos.y < -20) w.reset();
    }

    void on_touch(World& w, Touch t) {
        if (!t.get<Coin>()) return;
        w.remove(t.other);
        w.play({.pitch = 660.0f + 40 * ++score});
    }

    void draw(Canvas& c) const {
        c.scene(camera, {.shadows = 20, .fog_start = 15, .fog_end = 50});
        c.sphere(body.pos, 0.5f, {.color = Color::hex(0xe24448)});
        c.hud();
        c.text(score, {10, 10}, {.size = 40});
    }
};

RETICK_GAME(<Player, Crate, Coin>({
    .title = "@name@",
    .size = {960, 540},
    .background = Color::hex(0x9cc8f0),
    .controls = Controls{},
}))
