// Fly as far as you can down a track that never ends, against the ghost of your best run.
#include "course.hpp"

struct Controls {
    Axis steer{Key::left, Key::right, Key::a, Key::d, Pad::left_x};
    Axis throttle{Key::down, Key::up, Key::s, Key::w, Pad::west, Pad::south};
    Button reset{Key::space, Key::r, Pad::start};
    Button quit{Key::escape};
};

struct Avatar {
    static constexpr float size = 0.6f;
    Body body{.size = {2 * size, 2 * size}, .mask = 2, .shape = Shape::circle, .trigger = true};
    float boost = 0;
    double flown = 0;
    bool crashed = false;

    void update(World& w) {
        if (crashed) return;
        const auto& in = w.input<Controls>();
        const float cruise = min(16 + 0.35f * w.time(), 60.0f);
        boost = approach(boost, 0, 4 * w.dt);
        body.vel.x = approach(body.vel.x, in.steer * 14, 90 * w.dt);
        body.vel.y = approach(body.vel.y, -cruise * (1 + 0.3f * in.throttle) - boost, 30 * w.dt);
        if (abs(body.pos.x + body.vel.x * w.dt) > half_width - 1) body.vel.x = 0;
        w.move(body);
        flown -= body.vel.y * w.dt;
    }

    void on_touch(World& w, Touch t) {
        if (!t.get<Obstacle>()->collidable) {
            boost = 10;
            return w.play(
                {.pitch = 520, .end_pitch = 1400, .seconds = 0.25f, .wave = Waveform::sine});
        }
        crashed = true;
        if (flown > w.recall<double>("best")) {
            w.remember("best", flown);
            w.keep_ghost();
        }
        w.shake(14, 0.6f);
        w.play({.pitch = 900, .end_pitch = 60, .seconds = 0.7f, .wave = Waveform::noise});
    }

    void draw(Canvas& c) const {
        draw_racer(c, body.pos.y, Color::white);
        c.light(Vec3::above(body.pos + Vec2{0, 1.3f}, 0.7f), Color::hex(0xff9030),
                crashed ? 8 : 3.5f);
        const Avatar* rival = c.ghost() ? c.ghost()->first<Avatar>() : nullptr;
        if (rival && !crashed)
            rival->draw_racer(c, body.pos.y + static_cast<float>(flown - rival->flown),
                              Color::hex(0x90e0ff).faded(0.45f));
    }

    void draw_racer(Canvas& c, float z, Color tint) const {
        const float hover = crashed ? 0.4f : 0.7f + 0.06f * sin(5 * c.time());
        const Vec3 tilt = crashed ? Vec3{-0.3f, 0.5f, 0.5f} : Vec3{0, -0.015f, -0.04f} * body.vel.x;
        c.model("racer.glb", {body.pos.x, hover, z}, {.color = tint, .rotation = tilt},
                {.animation = crashed ? "" : "fly"});
    }
};

struct Game {
    Camera3 camera{.fov = 1.05f, .farthest = 170};
    int best = 0;

    void start(World& w) {
        best = static_cast<int>(w.recall<double>("best"));
        w.race("best");
        w.spawn<Ground>();
        w.spawn<Avatar>();
        for (int number = 0; number < obstacle_count; ++number)
            w.spawn(Obstacle::make(number, -45 - obstacle_gap * static_cast<float>(number)));
        w.music({.file = "rush.ogg", .volume = 0.6f});
        follow(w);
    }

    void update(World& w) {
        if (w.input<Controls>().quit.pressed) w.quit();
        if (w.input<Controls>().reset.pressed) w.reset();
        follow(w);
    }

    void follow(World& w) {
        // Far from the origin floats grow coarse, so everything is brought back now and then.
        constexpr float lap = 256 * Ground::tile;
        const Body& avatar = w.first<Avatar>()->body;
        if (avatar.pos.y < -lap) {
            w.each<Body>([&](Body& body) { w.place(body, body.pos + Vec2{0, lap}); });
            camera.pos.z += lap;
            camera.target.z += lap;
        }
        camera.chase(w, Vec3::above(avatar.pos),
                     {.offset = {0, 3.4f, 5.5f}, .aim = {0, 1, -7}, .lag = 0.08f});
    }

    void draw(Canvas& c) const {
        constexpr Color haze = Color::hex(0xffc49a);
        for (int y = 0; y < 180; y += 3)
            c.rect({0, y, c.size().x, 3},
                   lerp(Color::hex(0x6a58b0), haze, static_cast<float>(y) / 160));
        c.scene(camera, {.ambient = Color::hex(0x9c88b0),
                         .sun = Color::hex(0xb09468),
                         .to_sun = {-0.7f, 0.75f, 0.45f},
                         .shadows = 45,
                         .fog_start = 25,
                         .fog_end = 140});
        draw_hud(c);
    }

    void draw_hud(Canvas& c) const {
        const Avatar& avatar = *c.world().first<Avatar>();
        const auto say = [&](std::string_view words, Vec2 pos, float size, Align align) {
            c.text(words, pos + Vec2{0, size / 10}, {size, Color::hex(0x1a1830), align});
            c.text(words, pos, {size, Color::white, align});
        };
        c.hud();
        say(join(static_cast<int>(avatar.flown), " m"), {20, 16}, 40, Align::left);
        if (best > 0) say(join("Best ", best, " m"), {940, 22}, 30, Align::right);
        if (avatar.crashed) {
            say("CRASH", {480, 130}, 120, Align::center);
            say(c.label(Controls{}.reset) + " to fly again", {480, 260}, 30, Align::center);
        } else if (c.time() < 4) {
            say("Arrows steer and speed up. Fly through green.", {480, 490}, 20, Align::center);
        }
    }
};

RETICK_GAME(<Game, Ground, Avatar, Obstacle>({
    .title = "Obstacles",
    .size = {960, 540},
    .background = Color::hex(0xffc49a),
    .controls = Controls{},
}))
