// Walk with W, A, S and D, look with the mouse or the arrow keys, and find the coins. Escape quits.
#include <retick/retick.hpp>
using namespace retick;

struct Controls {
    Stick move{Key::a, Key::d, Key::w, Key::s, Pad::left_x, Pad::left_y};
    Axis turn{Key::left, Key::right, Pad::right_x};
    Button quit{Key::escape};
};

constexpr Tile ground{1};
constexpr Tile wall{2, TileShape::solid};
constexpr std::array<Block, 3> blocks{
    {{}, {.floor = "floor.png", .ceiling = "floor.png"}, {.wall = "wall.png"}}};

struct Coin {
    Body body{.size = {8, 8}, .trigger = true};
    void draw(Canvas& c) const {
        c.billboard({"coin.png"}, body.pos, {.height = 6, .z = 6, .glows = true});
    }
};

struct Player {
    Body body{.size = {8, 8}};
    FirstPerson walker;
    Tilemap map;
    int score = 0;

    void start(World& w) {
        const Maze maze = generate_maze(w, {3, 3}, ground, wall);
        const TileLayer& plan = map.layers.emplace_back(TileLayer{.tiles = maze.tiles});
        body.pos = plan.rect(maze.rooms.front().corner).center();
        for (const Maze::Room& room : maze.rooms)
            spawn_at<Coin>(w, plan.rect({room.corner.x + 2, room.corner.y + 1}).center());
    }

    void update(World& w) {
        const auto& in = w.input<Controls>();
        walker.move(w, body, {.move = in.move, .turn = in.turn, .look = w.look()});
        if (in.quit.pressed) w.quit();
    }

    void on_touch(World& w, Touch t) {
        if (!t.get<Coin>()) return;
        w.remove(t.other);
        w.play({.pitch = 660.0f + 40 * ++score});
    }

    void draw(Canvas& c) const {
        c.raycast(map.layers[0], walker.eye(body), {.blocks = blocks, .sight = 14});
        c.hud();
        c.text(join(c.world().count<Coin>(), " left"), {10, 10});
    }
};

RETICK_GAME(<Player, Coin>({.title = "@name@", .controls = Controls{}}))
