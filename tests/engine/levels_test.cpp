// Generated and painted levels, and finding the way through them.
#include "support.hpp"

#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

namespace retick {
namespace {

constexpr Tile floor_tile{1};
constexpr Tile wall{2, TileShape::solid};

/// The length in cells of the shortest way from one cell to each, by relaxing until nothing
/// changes.
std::vector<double> distances_from(const TileGrid& tiles, Int2 start) {
    const int width = tiles.size().x;
    const auto open = [&](int x, int y) {
        return tiles.contains({x, y}) && tiles[{x, y}].shape == TileShape::none;
    };
    std::vector<double> far(static_cast<std::size_t>(width * tiles.size().y), 1e9);
    far[start.y * width + start.x] = 0;
    for (bool changed = true; std::exchange(changed, false);)
        for (int cell = 0; cell < std::ssize(far); ++cell)
            for (int step = 0; step < 9; ++step) {
                const Int2 from{cell % width, cell / width};
                const Int2 to{from.x + step % 3 - 1, from.y + step / 3 - 1};
                const double through = far[cell] + distance(Vec2(from), Vec2(to));
                if (!open(to.x, to.y) || !open(from.x, to.y) || !open(to.x, from.y) ||
                    through > far[to.y * width + to.x] - 1e-6)
                    continue;
                far[to.y * width + to.x] = through;
                changed = true;
            }
    return far;
}

RC_GTEST_PROP(Mazes, AreConnectedAndClosedAndTheLastDoorwayGuardsOnlyTheLastRoom,
              (std::uint32_t seed)) {
    Playtest game(make_game<Empty>(), {.seed = seed});
    World& w = game.world();
    const Int2 rooms{w.random_int(2, 4), w.random_int(1, 3)};
    Maze maze = generate_maze(w, rooms, floor_tile, wall);
    const Int2 size = maze.tiles.size();
    RC_ASSERT(std::ssize(maze.rooms) == rooms.x * rooms.y);

    auto far = distances_from(maze.tiles, maze.rooms.front().corner);
    for (int cell = 0; cell < size.x * size.y; ++cell) {
        const Int2 at{cell % size.x, cell / size.x};
        const bool edge = at.x % (size.x - 1) == 0 || at.y % (size.y - 1) == 0;
        RC_ASSERT((maze.tiles[at] == wall) == (edge || far[cell] > 1e8));
    }
    for (const auto [cell, east_west] : maze.doorways)
        for (const int side : {-1, 1})
            RC_ASSERT(
                (maze.tiles[{cell.x + (east_west ? 0 : side), cell.y + (east_west ? side : 0)}]) ==
                wall);
    maze.tiles.set(maze.doorways.back().cell, wall);
    far = distances_from(maze.tiles, maze.rooms.front().corner);
    for (const Maze::Room& room : maze.rooms)
        RC_ASSERT((far[room.corner.y * size.x + room.corner.x] > 1e8) ==
                  (&room == &maze.rooms.back()));
}

RC_GTEST_PROP(Paths, AndFlowFieldsAreAsShortAsAnyWay, (std::uint32_t seed)) {
    Playtest game(make_game<Empty>(), {.seed = seed});
    World& w = game.world();
    TileLayer layer{.tiles = TileGrid({40, 20}), .pos = {-100, 7}};
    const auto any_cell = [&] { return Int2{w.random_int(0, 39), w.random_int(0, 19)}; };
    for (int left = 250; left > 0; --left) layer.tiles.set(any_cell(), wall);
    const Int2 goal = any_cell();
    layer.tiles.set(goal, {});
    const Vec2 target = layer.rect(goal).center();
    const auto far = distances_from(layer.tiles, goal);
    FlowField flow;
    flow.build(layer, target, 40);

    for (int round = 0; round < 10; ++round) {
        const Int2 start = any_cell();
        if (layer.tiles[start] == wall || start == goal) continue;
        const double shortest = far[start.y * 40 + start.x];
        Vec2 at = layer.rect(start).center();
        const std::vector<Vec2> path = find_path(layer, at, target);
        RC_ASSERT(path.empty() == (shortest > 1e8));
        RC_ASSERT((flow.way(layer, at) == Vec2{}) == path.empty());
        if (path.empty()) continue;

        double flowed = 0;
        for (Vec2 drift = at; layer.cell_at(drift) != goal && flowed < 1e4;) {
            const Vec2 step{sign(flow.way(layer, drift).x), sign(flow.way(layer, drift).y)};
            flowed += length(step);
            drift += step * 16;
        }
        double walked = 0;
        for (const Vec2 next : path) walked += distance(std::exchange(at, next), next) / 16;
        RC_ASSERT(abs(walked - shortest) < 0.01 && abs(flowed - shortest) < 0.01);
    }
}

TEST(Paths, GiveUpAfterTheirEffortAndOutsideTheGrid) {
    const TileLayer layer{.tiles = TileGrid({4096, 4096})};
    EXPECT_EQ(find_path(layer, {8, 8}, {8 + 16 * 4000, 8}).size(), 4000);
    EXPECT_TRUE(find_path(layer, {8, 8}, {8 + 16 * 4000, 8}, 100).empty());
    EXPECT_TRUE(find_path(layer, {-8, 8}, {8, 8}).empty());
}

struct Statue {
    int age = 0;
    Body body;
    Vec2 started_at;
    void start(World& /*w*/) { started_at = body.pos; }
};

struct Painted {
    Tilemap map;
};

TEST(PaintedLevels, TurnColoursIntoTilesAndEntities) {
    Playtest game(make_game<Painted, Statue>());
    World& w = game.world();
    Tilemap& map = game.the<Painted>().map;
    const std::array<Legend, 4> legend{{{0xff0000, wall},
                                        {0x00ff00, floor_tile},
                                        {0xffffff, floor_tile, spawn_at<Statue>},
                                        {0x0000ff, wall}}};
    load_painted(w, map, "quarters.png", legend);
    EXPECT_EQ((map.layers[0].tiles[{1, 0}]), floor_tile);
    EXPECT_EQ(game.the<Statue>().started_at, Vec2(24, 24));
    EXPECT_FALSE(w.sees({24, 8}, {-50, 8}));
    EXPECT_TRUE(w.sees({24, 8}, {50, 8}));
    EXPECT_TRUE(
        refuses([&] { load_painted(w, map, "quarters.png", std::span(legend).first(3)); },
                "quarters.png: pixel (0, 1) has the colour #0000ff, which is not in the legend"));
}

} // namespace
} // namespace retick
