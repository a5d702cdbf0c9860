// A room with a hero and a wanderer. Left and Right walk, Space jumps.
// It ticks only 20 times a second; the engine draws the motion in between.
#include <retick/retick.hpp>
using namespace retick;

// In pixels and seconds: 1 px/tick², 6 px/tick and 16 px/tick.
constexpr float gravity = 400;
constexpr float walk_speed = 120;
constexpr float jump_speed = 320;

struct Controls {
    Axis walk{Key::left, Key::right, Pad::left, Pad::right, Pad::left_x};
    Button jump{Key::space, Pad::south};
    Button quit{Key::escape};
};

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
    static constexpr Animation standing{.first = 0};
    static constexpr Animation walking{.first = 1, .count = 2, .fps = 8};
    static constexpr Animation airborne{.first = 3};

    Mob mob{.body = {.pos = {200, 300}, .size = {64, 64}},
            .sprite = {.image = "hero.png", .columns = 4}};

    void update(World& w) {
        const auto& in = w.input<Controls>();
        Body& body = mob.body;
        body.vel.x = in.walk * walk_speed;
        if (in.jump.pressed && body.grounded) {
            body.vel.y = -jump_speed;
            w.play({.pitch = 260, .end_pitch = 620, .seconds = 0.15f});
        }
        mob.update(w);
        const Animation on_foot = body.vel.x == 0 ? standing : walking;
        w.animate(mob.sprite, body.grounded ? on_foot : airborne);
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

struct Level {
    struct Options {
        std::string level = "room";
    } options;

    void start(World& w) const {
        if (options.level != "room")
            throw Error(join("no level named \"", options.level, "\" (the levels are: room)"));
        for (Rect rect : {Rect{0, 0, 30, 400}, Rect{30, 370, 370, 30}, Rect{370, 0, 400, 400},
                          Rect{250, 270, 150, 30}, Rect{0, 190, 150, 30}})
            w.spawn(Barrier{Body::filling(rect)});
        w.spawn(Wanderer{});
        w.spawn(Hero{});
    }
    static void update(World& w) {
        if (w.input<Controls>().quit.pressed) w.quit();
    }
};

RETICK_GAME(<Level, Barrier, Wanderer, Hero>({
    .title = "Platformer",
    .size = {400, 400},
    .tick_rate = 20,
    .background = Color::hex(0x3b6fd9),
    .controls = Controls{},
}))
