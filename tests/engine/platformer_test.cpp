// The ready-made platformer controller.
#include "support.hpp"

namespace retick {
namespace {

constexpr Tile solid{1, TileShape::solid};
constexpr Tile one_way{1, TileShape::one_way};

struct Ledge {
    Tilemap map{.layers = {{.tiles = TileGrid({8, 8})}}};
};

struct Controls {
    Axis walk{Key::left, Key::right};
    Button jump{Key::space};
    Button down{Key::down};
};

struct Runner {
    Body body{.pos = {8, -7}, .size = {12, 14}};
    Platformer legs;
    int jumps = 0;
    float highest = 0;

    void update(World& w) {
        const auto& in = w.input<Controls>();
        jumps += legs.move(w, body, in.walk, in.jump, in.down.down) ? 1 : 0;
        highest = max(highest, -body.rect().bottom());
    }
};

class Running : public testing::Test {
protected:
    Running() {
        game.the<Ledge>().map.layers[0].tiles.fill({0, 0}, {2, 1}, solid);
        game.step(2);
    }

    void until_grounded_is(bool wanted) {
        for (int left = 600; left > 0 && runner.body.grounded != wanted; --left) game.step();
    }

    Playtest game{make_game<Ledge, Runner>({.controls = Controls{}})};
    Runner& runner = *game.world().get<Runner>(game.world().spawn<Runner>());
};

TEST_F(Running, AHeldJumpReachesItsHeightAndATapFarLess) {
    game.tap(Key::space);
    game.step(60);
    EXPECT_NEAR(runner.highest, 13, 3);
    game.hold(Key::space);
    game.step(120);
    EXPECT_NEAR(runner.highest, 52, 0.1);
    EXPECT_EQ(runner.jumps, 2);
}

TEST_F(Running, AJumpStillWorksForATenthOfASecondPastALedge) {
    game.hold(Key::right);
    until_grounded_is(false);
    Snapshot at_ledge;
    game.save(at_ledge);
    for (const int late : {5, 6}) {
        game.restore(at_ledge);
        game.step(late);
        game.tap(Key::space);
        game.step();
        EXPECT_EQ(runner.jumps, late == 5 ? 1 : 0);
    }
}

TEST_F(Running, APressJustBeforeLandingJumpsOnLanding) {
    runner.body.pos.y -= 40;
    game.step(10);
    game.tap(Key::space); // Too early.
    while (runner.body.rect().bottom() < -8) game.step();
    EXPECT_EQ(runner.jumps, 0);
    game.tap(Key::space);
    game.step(6);
    EXPECT_EQ(runner.jumps, 1);
}

TEST_F(Running, DownAndJumpDropsThroughPlanksAndJumpsOnRock) {
    game.script("0 +down\n0 space");
    game.step(60);
    EXPECT_EQ(runner.jumps, 1);
    game.the<Ledge>().map.layers[0].tiles.fill({0, 0}, {2, 1}, one_way);
    game.tap(Key::space);
    game.step(30);
    EXPECT_EQ(runner.jumps, 1);
    EXPECT_GT(runner.body.pos.y, 30);
}

} // namespace
} // namespace retick
