// Collect the coins with the arrow keys, and keep away from the wasps.
#include <retick/retick.hpp>
using namespace retick;

struct Controls {
    Stick move{Key::left, Key::right, Key::up, Key::down, Pad::left_x, Pad::left_y};
};

struct Coin {
    Body body{.trigger = true};
    void start(World& w) { body.pos = w.random_point({20, 60, 600, 400}); }
    void draw(Canvas& c) const { c.circle(body.pos, 8, Color::yellow); }
};

struct Wasp {
    Body body{.pos = {20, 20}, .size = {14, 14}, .trigger = true};
    void start(World& w) { body.vel = direction(w.random(0.2f, 1.4f)) * 140; }
    void update(World& w) {
        w.move(body);
        if (body.pos.x < 0 || body.pos.x > w.size().x) body.vel.x *= -1;
        if (body.pos.y < 0 || body.pos.y > w.size().y) body.vel.y *= -1;
    }
    void draw(Canvas& c) const { c.rect(body.rect(), Color::red); }
};

struct Player {
    Body body{.pos = {320, 240}, .size = {24, 24}};
    int score = 0;

    static void start(World& w) { w.spawn<Coin>(); }

    void update(World& w) {
        body.vel = w.input<Controls>().move * 240;
        w.move(body);
        body.pos = {clamp(body.pos.x, 12, w.size().x - 12), clamp(body.pos.y, 12, w.size().y - 12)};
    }

    void on_touch(World& w, Touch t) {
        if (t.get<Wasp>()) return w.reset();
        w.remove(t.other);
        w.spawn<Coin>();
        w.spawn<Wasp>();
        w.emit(body.pos, {.color = Color::yellow});
        w.play({.pitch = 440.0f + 20 * ++score});
    }

    void draw(Canvas& c) const {
        c.rect(body.rect(), Color::white);
        c.hud();
        c.text(score, {10, 10}, {.size = 40});
    }
};

RETICK_GAME(<Player, Coin, Wasp>({
    .title = "@name@",
    .background = Color::hex(0x1a1830),
    .controls = Controls{},
}))
