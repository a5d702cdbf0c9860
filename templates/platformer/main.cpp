// Run with the arrow keys, jump with Space, and collect the coins.
#include <retick/retick.hpp>
using namespace retick;

struct Controls {
    Axis walk{Key::left, Key::right, Pad::left_x};
    Button jump{Key::space, Key::up, Pad::south};
};

constexpr std::array<std::string_view, 8> level{"#                          o o                 #",
                                                "#                         #####        o       #",
                                                "#                  o                  ###      #",
                                                "#                 ###   #        ##          o #",
                                                "#          o           ##                   ####",
                                                "#         ###         ###                      #",
                                                "#    o               ####     o           #    #",
                                                "##############   ###################   #########"};

struct Ground {
    Body body;
    void draw(Canvas& c) const { c.rect(body.rect(), Color::hex(0x308c58)); }
};

struct Coin {
    Body body{.size = {8, 8}, .trigger = true};
    void draw(Canvas& c) const { c.circle(body.pos, 4, Color::yellow); }
};

struct Player {
    Body body{.pos = {32, 105}, .size = {10, 14}};
    Platformer legs;
    Camera camera;
    int score = 0;

    static void start(World& w) {
        for (std::size_t row = 0; row < level.size(); ++row)
            for (std::size_t column = 0; column < level[row].size(); ++column) {
                const Rect cell{16 * column, 16 * row, 16, 16};
                if (level[row][column] == '#') w.spawn(Ground{Body::filling(cell)});
                if (level[row][column] == 'o') spawn_at<Coin>(w, cell.center());
            }
    }

    void update(World& w) {
        const auto& in = w.input<Controls>();
        if (legs.move(w, body, in.walk, in.jump)) w.play({.pitch = 220, .end_pitch = 440});
        camera.follow(w, body.pos, {.bounds = {0, -52, 16 * level[0].size(), 180}});
        if (body.pos.y > 300) w.reset();
    }

    void on_touch(World& w, Touch t) {
        if (!t.get<Coin>()) return;
        w.remove(t.other);
        w.play({.pitch = 660.0f + 40 * ++score});
    }

    void draw(Canvas& c) const {
        c.camera(camera);
        c.rect(body.rect(), Color::hex(0xe24448));
        c.hud();
        c.text(c.world().count<Coin>() == 0 ? "All collected!" : join("Coins: ", score), {4, 4},
               {.size = 10});
    }
};

RETICK_GAME(<Player, Ground, Coin>({
    .title = "@name@",
    .size = {320, 180},
    .background = Color::hex(0x6aa8e0),
    .pixel_art = true,
    .controls = Controls{},
}))
