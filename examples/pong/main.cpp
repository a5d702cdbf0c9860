// Pong, first to 11. W and S move the left paddle; Up or Down takes the right one over.
// With --host and --join, or F2, each player moves their own paddle with W and S.
#include <retick/retick.hpp>
using namespace retick;

constexpr Color gold{0.9f, 0.7f, 0};
constexpr Vec2 center{320, 240};

struct Controls {
    Axis move{Key::w, Key::s, Pad::left_y};
    Button again{Key::space, Pad::start};
    Button quit{Key::escape};
};

struct Wall {
    Body body;
};

struct Ball {
    Body body{.pos = center, .size = {4, 4}, .vel = {300, 120}, .layer = 2};
    Timer wait{};
    void update(World& w) {
        if (w.running(wait)) return;
        body.vel.y = clamp(body.vel.y, -1000, 1000);
        if (w.move(body, Response::bounce)) w.play({.pitch = 220, .seconds = 0.04f});
    }
    void draw(Canvas& c) const { c.rect(body.rect(), gold); }
};

struct Paddle {
    int player = 0;
    bool computer = player == 1;
    Body body{.pos = {22.5f + 590 * player, 40}, .size = {5, 60}, .mask = 1}; // Only walls stop it.
    void update(World& w) {
        const float move = w.input<Controls>(player).move;
        computer = !w.playing(player) || (computer && move == 0);
        body.vel.y = move * 500;
        const Ball* ball = w.first<Ball>();
        if (computer && ball && (ball->body.vel.x > 0) == (player == 1))
            body.vel.y = clamp((ball->body.pos.y - body.pos.y) / w.dt, -400, 400);
        w.move(body);
    }
    void on_touch(World& w, Touch t) const {
        Ball* ball = t.get<Ball>();
        if (!ball) return;
        const float speed = abs(ball->body.vel.x) + 30;
        ball->body.vel.x = t.point.x < body.pos.x ? -speed : speed;
        ball->body.vel.y = t.point.y < body.pos.y ? -400 : 400;
        w.play({.pitch = 440, .seconds = 0.06f});
    }
    void draw(Canvas& c) const { c.rect(body.rect(), gold); }
};

struct Court {
    std::array<int, 2> score{};
    static void start(World& w) {
        for (float y : {-50.0f, 530.0f}) w.spawn(Wall{{.pos = {320, y}, .size = {2000, 100}}});
        for (int player : {0, 1}) w.spawn(Paddle{player});
        w.spawn(Ball{});
    }
    void update(World& w) {
        Ball* ball = w.first<Ball>();
        for (int player : {0, 1}) {
            if (w.input<Controls>(player).quit.pressed) w.quit();
            if (!ball && w.input<Controls>(player).again.pressed) w.reset();
        }
        if (!ball || abs(ball->body.pos.x - center.x) < center.x) return;
        const bool left_scored = ball->body.pos.x > center.x;
        w.remove(*ball);
        w.play({.pitch = 660, .end_pitch = 220, .seconds = 0.3f});
        if (++score[left_scored ? 0 : 1] == 11) return;
        Ball serve{.wait = w.timer(0.7f)};
        serve.body.vel = {left_scored ? 300 : -300, w.random(-200, 200)};
        w.spawn(serve);
    }
    void draw(Canvas& c) const {
        for (int y = 4; y < 480; y += 20) c.rect({319, y, 2, 12}, Color::gray);
        c.text(score[0], {260, 16}, {.size = 60, .align = Align::center});
        c.text(score[1], {380, 16}, {.size = 60, .align = Align::center});
        if (c.world().first<Ball>()) return;
        c.rect({140, 190, 360, 100}, Color::black);
        c.text(score[0] > score[1] ? "Left wins" : "Right wins", {320, 196},
               {.size = 40, .color = gold, .align = Align::center});
        c.text("Space to play again", {320, 256}, {.align = Align::center});
    }
};

RETICK_GAME(<Court, Wall, Paddle, Ball>({
    .title = "Pong",
    .size = {640, 480},
    .controls = {Controls{}, Controls{.move = {Key::up, Key::down, Pad::left_y}}},
}))
