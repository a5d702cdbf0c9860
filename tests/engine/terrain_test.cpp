// Tiles, slopes, circles and platforms. Speeds are per tick: these games run one tick a second.
#include "support.hpp"

namespace retick {
namespace {

constexpr Tile solid{1, TileShape::solid};
constexpr Tile one_way{1, TileShape::one_way};
constexpr Tile rising{1, TileShape::slope};
constexpr Tile falling{1, TileShape::slope, Tile::flip_x};

struct Land {
    Tilemap map{.layers = {{.name = "ground", .tiles = TileGrid({128, 64}, {-16, -16})}}};
};

struct Walker {
    Body body;
    float pace = 0;
    float gravity = 0;
    Response response = Response::walk;
    std::vector<Vec2> normals{};
    std::vector<Int2> cells{};
    int crushes = 0;

    void update(World& w) {
        body.vel = {pace, body.vel.y + gravity};
        w.move(body, response);
    }
    void on_touch(World& /*w*/, Touch t) {
        normals.push_back(t.normal);
        if (t.tile) cells.push_back(t.tile.cell);
        crushes += t.crush ? 1 : 0;
    }
    float feet() const { return body.rect().bottom(); }
};

struct Lift {
    Body body;
    void update(World& w) { w.move(body); }
};

class Terrain : public testing::Test {
protected:
    explicit Terrain(bool lift_first = false)
        : game(lift_first ? make_game<Land, Wall, Lift, Walker>({.tick_rate = 1})
                          : make_game<Land, Wall, Walker, Lift>({.tick_rate = 1}),
               {.check = true}) {}

    TileGrid& tiles() { return game.the<Land>().map["Ground"].tiles; }

    Walker& add(Rect rect, float pace, float gravity) {
        return *w.get<Walker>(w.spawn(Walker{Body::filling(rect), pace, gravity}));
    }

    Body& add_lift(Rect rect, Vec2 vel, bool passable = false) {
        return *w.get<Body>(w.spawn(Lift{{.pos = rect.center(),
                                          .size = rect.size(),
                                          .vel = vel,
                                          .one_way = passable,
                                          .platform = true}}));
    }

    /// A hill of slope tiles that starts at `corner` and goes right, with solid ground under it.
    void add_hill(Int2 corner, int length, Tile tile) {
        for (int step = 0; step < length; ++step) {
            const Int2 cell{corner.x + step, corner.y + (tile == rising ? -step : step)};
            tiles().set(cell, tile);
            tiles().fill({cell.x, cell.y + 1}, {1, 40}, solid);
        }
    }

    Playtest game;
    World& w = game.world();
};

TEST_F(Terrain, SeamsInAFloorOfTilesDoNotCatchABoxOrACircle) {
    tiles().fill({-2, 10}, {44, 1}, solid);
    for (const Shape shape : {Shape::box, Shape::circle}) {
        Walker& hero = add({0, 146, 14, 14}, 2, 0.5f);
        hero.body.shape = shape;
        for (int tick = 0; tick < 200; ++tick) {
            game.step();
            ASSERT_TRUE(hero.body.grounded);
        }
        EXPECT_LT(distance(top_left(hero.body), {400, 146}), 1e-3f);
        for (const Vec2 normal : hero.normals) ASSERT_LT(normal.y, -0.9999f);
        w.remove(hero);
        game.step();
    }
}

TEST_F(Terrain, AnEditTakesEffectAtOnceAndATouchNamesItsCell) {
    const Walker& hero = add({-30, -40, 12, 14}, 0, 1);
    tiles().set({-2, -1}, solid);
    game.step(10);
    EXPECT_EQ(hero.feet(), -16);
    EXPECT_EQ(hero.cells.back(), (Int2{-2, -1}));
    EXPECT_EQ(game.the<Land>().map.layers[0].cell_at({-0.5f, -0.5f}), (Int2{-1, -1}));
    tiles().set({-2, -1}, {});
    game.step();
    EXPECT_FALSE(hero.body.grounded);
}

TEST_F(Terrain, ABodySunkInTilesComesStraightUpAnywhereInTheWorld) {
    tiles().fill({0, 10}, {40, 3}, solid);
    for (const float shift : {0.0f, 4096.0f, -4096.0f, -260000.0f}) {
        game.the<Land>().map.layers[0].pos = {shift, shift};
        const Walker& hero = add({37 + shift, 149 + shift, 12, 14}, 2, 0.5f);
        game.step(200);
        EXPECT_EQ(top_left(hero.body), Vec2(437 + shift, 146 + shift));
        EXPECT_EQ(hero.body.vel, Vec2(2, 0));
        w.remove(hero);
        game.step();
    }
}

TEST_F(Terrain, EditingATileDoesNotRepeatATriggersTouch) {
    Walker& zone = add({0, 0, 40, 40}, 0, 0);
    zone.body.trigger = true;
    add({10, 10, 4, 4}, 0, 0);
    game.step();
    tiles().set({50, 20}, solid);
    game.step(3);
    EXPECT_EQ(zone.normals.size(), 1);
}

TEST_F(Terrain, AFastTriggerIsToldOfTheTilesItRunsIntoInOrder) {
    tiles().set({9, 0}, solid);
    tiles().set({4, 0}, solid);
    Walker& bullet = add({0, 4, 2, 2}, 150, 0);
    bullet.body.trigger = true;
    game.step(3);
    EXPECT_EQ(bullet.cells, (std::vector<Int2>{{4, 0}, {9, 0}}));
    EXPECT_EQ(bullet.normals.front(), Vec2(-1, 0));
}

TEST_F(Terrain, ASnapshotKeepsItsTilesWhenTheWorldsChange) {
    tiles().set({3, 3}, solid);
    const std::uint64_t hash = game.hash();
    Snapshot snapshot;
    game.save(snapshot);
    tiles().set({3, 3}, one_way);
    EXPECT_NE(game.hash(), hash);
    game.restore(snapshot);
    EXPECT_EQ((tiles()[{3, 3}]), solid);
    EXPECT_EQ(game.hash(), hash);
    EXPECT_TRUE(
        refuses([&] { tiles().set({500, 0}, solid); }, "cell (500, 0) is outside the grid"));
}

TEST_F(Terrain, RunningDownhillStaysGroundedAndStandingDoesNotDrift) {
    tiles().fill({-4, 0}, {4, 40}, solid);
    add_hill({0, 0}, 8, falling);
    tiles().fill({8, 8}, {20, 1}, solid);
    Walker& hero = add({-40, -14, 12, 14}, 3, 0.3f);
    const auto run = [&](int ticks) {
        for (; ticks > 0; --ticks) {
            game.step();
            ASSERT_TRUE(hero.body.grounded) << join(hero.body.pos);
        }
    };
    run(30);
    hero.pace = 0;
    const Vec2 rest = hero.body.pos;
    run(600);
    EXPECT_EQ(hero.body.pos, rest);
    hero.pace = 3;
    run(50);
    EXPECT_NEAR(top_left(hero.body).x, 200, 0.01);
    EXPECT_NEAR(hero.feet(), 128, 0.002);
}

TEST_F(Terrain, ACrestDoesNotLaunchARunnerButAJumpThereDoes) {
    tiles().fill({-4, 10}, {4, 1}, solid);
    add_hill({0, 9}, 4, rising);
    tiles().fill({4, 6}, {20, 10}, solid);
    Walker& hero = add({-41, 146, 12, 14}, 4, 0.3f);
    Snapshot at_crest;
    for (int tick = 0; tick < 50; ++tick) {
        if (hero.feet() > 96.01f) game.save(at_crest);
        game.step();
        ASSERT_TRUE(hero.body.grounded) << tick;
        ASSERT_GE(hero.feet(), 96 - 0.002f);
    }
    EXPECT_NEAR(top_left(hero.body).x, 159, 0.01);
    game.restore(at_crest);
    hero.body.vel.y = -6;
    game.step(2);
    EXPECT_FALSE(hero.body.grounded);
    EXPECT_LT(hero.feet(), 92);
}

TEST_F(Terrain, ASlidingBodyGoesDownASlopeThatAWalkerStandsOn) {
    add_hill({0, 0}, 8, falling);
    Walker& puck = add({20, 0, 12, 14}, 0, 0.3f);
    puck.response = Response::slide;
    game.step(40);
    EXPECT_GT(puck.body.pos.x, 30);
}

TEST_F(Terrain, AWalkerClimbsLedgesUpToItsStep) {
    tiles().fill({0, 10}, {40, 1}, solid);
    add_wall(w, {50, 156, 200, 4});
    add_wall(w, {100, 151, 200, 9});
    Walker& hero = add({0, 146, 12, 14}, 2, 0.5f);
    hero.body.step = 4;
    game.step(100);
    EXPECT_EQ(top_left(hero.body), Vec2(88, 142));
    EXPECT_TRUE(hero.body.grounded);
}

class OneWay : public Terrain, public testing::WithParamInterface<bool> {
protected:
    OneWay() {
        game.the<Land>().map.layers[0].pos.y = 4;
        if (GetParam())
            tiles().fill({0, 6}, {8, 1}, one_way);
        else
            w.spawn(Wall{{.pos = {64, 108}, .size = {128, 16}, .one_way = true}});
    }
};
INSTANTIATE_TEST_SUITE_P(BodyOrTiles, OneWay, testing::Bool());

TEST_P(OneWay, AJumpLandsOnlyIfTheFeetClearTheTop) {
    // Each rises 4 + 3 + 2 + 1.
    Walker& short_jump = add({10, 99, 12, 14}, 0, 1);
    Walker& long_jump = add({40, 95, 12, 14}, 0, 1);
    Walker& elsewhere = add({500, 99, 12, 14}, 0, 1);
    for (Walker* walker : {&short_jump, &long_jump, &elsewhere}) walker->body.vel.y = -5;
    for (int tick = 0; tick < 15; ++tick) {
        game.step();
        ASSERT_EQ(short_jump.feet(), elsewhere.feet());
        ASSERT_FALSE(short_jump.body.grounded || (long_jump.body.grounded && tick < 4));
    }
    EXPECT_EQ(long_jump.feet(), 100);
    EXPECT_TRUE(long_jump.body.grounded);
}

TEST_P(OneWay, NeverBlocksSidewaysAndCatchesAFastFall) {
    Walker& passer = add({-30, 95, 12, 14}, 10, 0);
    Walker& faller = add({40, -40, 12, 14}, 0, 0);
    faller.body.vel.y = 50;
    faller.body.layer = passer.body.layer = 0;
    game.step(20);
    EXPECT_EQ(top_left(passer.body), Vec2(170, 95));
    EXPECT_EQ(faller.feet(), 100);
}

TEST_P(OneWay, CanBeDroppedThrough) {
    Walker& hero = add({40, 86, 12, 14}, 1, 0.5f);
    game.step(5);
    EXPECT_EQ(hero.feet(), 100);
    hero.body.drops = true;
    game.step();
    hero.body.drops = false;
    game.step(10);
    EXPECT_GT(hero.feet(), 130);
}

class Carrying : public Terrain, public testing::WithParamInterface<std::tuple<bool, bool>> {
protected:
    Carrying() : Terrain(std::get<0>(GetParam())) {}
};
INSTANTIATE_TEST_SUITE_P(EitherOrderSolidOrOneWay, Carrying,
                         testing::Combine(testing::Bool(), testing::Bool()));

TEST_P(Carrying, ARiderAndWhatIsOnItKeepTheirPlaces) {
    Body& lift = add_lift({0, 200, 64, 8}, {1.5f, -2}, std::get<1>(GetParam()));
    const Walker& rider = add({20, 186, 12, 14}, 0, 0.5f);
    const Walker& on_top = add({22, 176, 10, 10}, 0, 0.5f);
    for (int tick = 0; tick < 80; ++tick) {
        if (tick == 60) lift.vel = {-1.5f, 6};
        game.step();
        ASSERT_EQ(top_left(rider.body) - top_left(lift), Vec2(20, -14)) << tick;
        ASSERT_EQ(top_left(on_top.body) - top_left(lift), Vec2(22, -24)) << tick;
        ASSERT_TRUE(rider.body.grounded && on_top.body.grounded);
    }
}

TEST_F(Terrain, APressTouchesAndThenCrushesWithoutForcingThroughTheFloor) {
    tiles().fill({-16, 10}, {40, 1}, solid);
    const Walker& hero = add({0, 146, 12, 14}, 0, 0.5f);
    add_lift({-100, 100, 200, 40}, {0, 2});
    game.step(3);
    EXPECT_EQ(hero.crushes, 0);
    game.step();
    EXPECT_EQ(hero.crushes, 1);
    EXPECT_TRUE(hero.body.stuck);
    for (int tick = 0; tick < 5; ++tick) {
        game.step();
        ASSERT_EQ(hero.feet(), 160);
    }
}

TEST_F(Terrain, APlatformPushesARowOfBodiesButNoWall) {
    const Ref wall = add_wall(w, {12, 0, 4, 4});
    const Walker& first = add({20, 10, 10, 10}, 0, 0);
    const Walker& second = add({35, 10, 10, 10}, 0, 0);
    add_lift({0, 0, 10, 30}, {3, 0});
    game.step(10);
    EXPECT_EQ(top_left(first.body).x, 40);
    EXPECT_EQ(top_left(second.body).x, 50);
    EXPECT_EQ(top_left(*w.get<Body>(wall)).x, 12);
    EXPECT_EQ(first.crushes + second.crushes, 0);
}

TEST_F(Terrain, CirclesBounceOffEachOtherAlongTheLineOfCentres) {
    w.spawn(Wall{{.pos = {100, 0}, .size = {12, 12}, .shape = Shape::circle}});
    Body& ball = add({-4, -10, 8, 8}, 0, 0).body;
    ball.shape = Shape::circle;
    ball.vel = {200, 0};
    const Hit hit = w.move(ball, Response::bounce);
    EXPECT_LT(distance(hit.normal, {-0.8f, -0.6f}), 1e-3f);
    EXPECT_LT(distance(hit.point, {95.2f, -3.6f}), 1e-2f);
    EXPECT_LT(distance(ball.vel, {-56, -192}), 0.2f);
}

TEST_F(Terrain, ACircleMissesACornerThatItsBoxWouldHit) {
    add_wall(w, {9, 9, 10, 10});
    const Ref ball = w.spawn(Wall{{.size = {20, 20}, .shape = Shape::circle}});
    EXPECT_FALSE(w.move_by(*w.get<Body>(ball), {1, 1}));
    EXPECT_TRUE(w.at({-8, -8}).empty());
    EXPECT_NEAR(w.raycast({-100, 7}, {0, 7}).point.x, 1 - 8, 1e-3);
}

TEST_F(Terrain, ABodyPushedIntoAWedgeKeepsStill) {
    for (const float degrees : {30.0f, 90.0f, 120.0f}) {
        // Two large discs, which meet the ball at the angle that the wedge's faces would.
        const Vec2 side = direction(degrees * pi / 360);
        const Ref upper = w.spawn(
            Wall{{.pos = Vec2{side.y, -side.x} * 42, .size = {80, 80}, .shape = Shape::circle}});
        const Ref lower = w.spawn(
            Wall{{.pos = Vec2{side.y, side.x} * 42, .size = {80, 80}, .shape = Shape::circle}});
        const Ref ball =
            w.spawn(Wall{{.pos = {-10, 0.3f}, .size = {4, 4}, .shape = Shape::circle}});
        Body& body = *w.get<Body>(ball);
        for (int tick = 0; tick < 300; ++tick) w.move_by(body, {0.1f, 0});
        const Vec2 rest = body.pos;
        EXPECT_LT(length(rest), 0.02f) << degrees;
        for (int tick = 0; tick < 300; ++tick) {
            w.move_by(body, {0.1f, 0});
            ASSERT_EQ(body.pos, rest) << degrees;
        }
        for (const Ref ref : {upper, lower, ball}) w.remove(ref);
    }
}

TEST_F(Terrain, RaysAndAreasSeeTilesAndSlopes) {
    tiles().set({5, 0}, rising);
    tiles().set({1, 3}, solid);
    tiles().set({0, 4}, solid);
    const Hit hit = w.raycast({-1000, 12}, {1000, 12});
    EXPECT_EQ(hit.other, w.ref(game.the<Land>()));
    EXPECT_EQ(hit.tile.cell, (Int2{5, 0}));
    EXPECT_LT(distance(hit.point, {84, 12}), 1e-3f);
    EXPECT_EQ(w.raycast({0, 48}, {32, 80}).point, Vec2(16, 64)); // Not between two corners.
    EXPECT_TRUE(w.at({82, 2}).empty());
    EXPECT_EQ(w.overlapping({90, 10, 2, 2}).size(), 1);
}

} // namespace
} // namespace retick
