#pragma once

#include "things.hpp"

struct Player {
    Body body{.size = {10, 15}, .layer = player_layer};
    Platformer legs;
    Sprite sprite{"hero.aseprite"};
    Camera camera;
    Vec2 checkpoint{};
    Timer away; // Between dying and coming back.
    bool faces_left = false;
    bool arrived = false;
    int coins = 0;
    int deaths = 0;

    void start(World& w) {
        checkpoint = body.pos;
        look(w);
    }

    void update(World& w) {
        if (w.due(away)) {
            body = Player{}.body;
            w.place(body, checkpoint);
        }
        if (!w.running(away)) run(w);
        look(w);
    }

    void on_touch(World& w, Touch t) {
        if (w.running(away) || arrived) return;
        if (t.get<Coin>() != nullptr) collect(w, t);
        if (auto* flag = t.get<Checkpoint>()) raise(w, *flag);
        if (t.get<Goal>() != nullptr) arrived = true;
        const Enemy* enemy = t.get<Enemy>();
        if (enemy != nullptr && t.normal.y < 0)
            stomp(w, *enemy);
        else if (enemy != nullptr || t.get<Spikes>() != nullptr || t.crush)
            die(w);
    }

    void draw(Canvas& c) const {
        if (!c.world().running(away))
            c.sprite(sprite, body.pos - Vec2{0, 0.5f}, {.flip_x = faces_left});
    }

    void run(World& w) {
        const Controls in = arrived ? Controls{} : w.input<Controls>();
        const bool falling = body.vel.y > 200;
        const bool jumped = legs.move(w, body, in.walk, in.jump, in.down.down);
        if (jumped) w.play({.pitch = 260, .end_pitch = 620, .seconds = 0.14f});
        if (jumped || (falling && body.grounded))
            w.emit(body.pos + Vec2{0, 7}, {.count = 6,
                                           .speed = 36,
                                           .angle = -pi / 2,
                                           .spread = pi,
                                           .seconds = 0.3f,
                                           .color = cream});
        if (in.walk != 0) faces_left = in.walk < 0;
        w.animate(sprite, !body.grounded ? "jump" : body.vel.x != 0 ? "run" : "stand");
        if (body.rect().top > w.first<Tilemap>()->bounds.bottom()) die(w);
    }

    void look(const World& w) {
        camera.follow(w, body.pos + Vec2{24, -12},
                      {.slack = {24, 48}, .bounds = w.first<Tilemap>()->bounds});
    }

    void collect(World& w, Touch t) {
        w.remove(t.other);
        w.play("coin.wav", {.pitch = 1 + static_cast<float>(coins++ % 5) * 0.06f});
        w.emit(t.theirs->pos,
               {.count = 8, .speed = 50, .seconds = 0.4f, .color = gold, .blend = Blend::add});
    }

    void raise(World& w, Checkpoint& flag) {
        const Vec2 place = flag.foot() - Vec2{0, body.size.y / 2};
        if (checkpoint == place) return;
        checkpoint = place;
        w.animate(flag.flag, "flying");
        w.save("checkpoint");
        w.play({.pitch = 440, .end_pitch = 880, .seconds = 0.4f, .wave = Waveform::triangle});
        w.emit(flag.foot() - Vec2{0, 26},
               {.count = 20, .gravity = {0, 160}, .seconds = 0.9f, .color = gold});
    }

    void stomp(World& w, const Enemy& enemy) {
        w.emit(enemy.body.pos,
               {.count = 16, .speed = 90, .gravity = {0, 300}, .size = 4, .color = enemy.blood});
        w.remove(enemy);
        w.play({.pitch = 500, .end_pitch = 120, .seconds = 0.12f});
        w.freeze(0.04f);
        legs.launch(w, body, w.input<Controls>().jump.down ? 56 : 26);
    }

    void die(World& w) {
        ++deaths;
        away = w.timer(0.8f);
        body.layer = 0;
        w.emit(body.pos, {.count = 30,
                          .speed = 130,
                          .gravity = {0, 300},
                          .seconds = 0.8f,
                          .size = 4,
                          .color = Color::hex(0xe24448)});
        w.play({.pitch = 300, .end_pitch = 50, .seconds = 0.5f, .wave = Waveform::noise});
        w.shake(5);
    }
};
