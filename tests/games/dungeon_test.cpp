#include "main.cpp" // NOLINT(*-suspicious-include)
#include "support.hpp"

namespace {

Vec2 cell(float x, float y) { return {x * 16 + 8, y * 16 + 8}; }

class Keep : public testing::Test {
protected:
    Keep() {
        w.each<Mob>([&](const Mob& mob) { w.remove(mob); });
        game.step();
    }

    Player& player() { return game.the<Player>(); }

    void stand(Vec2 pos, float angle) {
        w.place(player().body, pos);
        player().walker.angle = angle;
    }

    /// How far a second of holding some keys takes the player across the yard.
    Vec2 travel(std::initializer_list<Key> keys, float angle) {
        stand(cell(14, 4), angle);
        for (const Key key : keys) game.hold(key);
        game.step(15);
        for (const Key key : keys) game.release(key);
        return (player().body.pos - cell(14, 4)) * 4;
    }

    Ref add_mob(Vec2 pos) {
        Mob mob;
        mob.body.pos = pos;
        return w.spawn(mob);
    }

    Playtest game{{.options = {{"painted", "true"}}}};
    World& w = game.world();
};

double brightness(const Picture& picture, Rect area) {
    double sum = 0;
    for (int y = to_int(area.top); y < to_int(area.bottom()); ++y)
        for (int x = to_int(area.left); x < to_int(area.right()); ++x)
            sum += picture.rgb(x, y) >> 16;
    return sum / area.width / area.height;
}

TEST(Generated, StartsInPlayAndFollowsTheSeed) {
    const auto plan = [](std::uint64_t seed) {
        Playtest game({.seed = seed});
        EXPECT_EQ(game.world().dt, 1.0f / 60);
        EXPECT_FALSE(game.world().paused());
        EXPECT_GT(game.world().count<Mob>(), 0);
        return game.the<Dungeon>().map.layers[0].tiles.hash();
    };
    EXPECT_EQ(plan(1), plan(1));
    EXPECT_NE(plan(1), plan(2));
}

TEST(Generated, TheKeyAndTheExitCanAlwaysBeReached) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Playtest game({.seed = seed});
        const TileLayer& plan = game.the<Dungeon>().map.layers[0];
        const Vec2 start = game.the<Player>().body.pos;
        ASSERT_EQ(game.the<PickUp>().loot, Loot::key);
        ASSERT_FALSE(find_path(plan, start, game.the<PickUp>().body.pos).empty()) << seed;
        ASSERT_FALSE(find_path(plan, start, game.the<Exit>().body.pos).empty()) << seed;
    }
}

TEST_F(Keep, QuickLoadGoesBackToTheQuickSaveEvenFromDeath) {
    game.tap(Key::f5);
    game.step();
    const std::uint64_t saved = game.hash();
    travel({Key::w}, 0);
    player().supplies.health = 0;
    game.step(5);
    game.tap(Key::f5); // The dead do not save.
    game.step();
    game.tap(Key::f9);
    game.step();
    EXPECT_EQ(game.hash(), saved);
}

TEST_F(Keep, EachColourOfThePictureIsABlockOrAnEntity) {
    EXPECT_EQ(player().body.pos, cell(3, 4));
    EXPECT_EQ((game.the<Dungeon>().map.layers[0].tiles[{1, 1}]), brick);
    EXPECT_EQ(w.count<Door>(), 5);
}

TEST_F(Keep, WallsAreTwoBlocksHighAndDarkenWithDistance) {
    stand(cell(10, 2), 0); // Looking along the yard, at a wall 8.5 cells away.
    const Picture far = game.draw();
    stand(cell(17, 2), 0);
    EXPECT_GT(brightness(game.draw(), {200, 100, 100, 70}),
              1.5 * brightness(far, {300, 150, 15, 50}));

    // The eye is 17 up, so 15 of the wall's 32 are above the horizon, and then the sky begins.
    const int top = to_int(180 - 320 / tan(0.7f) * 15 / (8.5f * 16));
    const auto purple = [&](int y) {
        return (far.rgb(310, y) & 255) > 1.6 * (far.rgb(310, y) >> 8 & 255);
    };
    EXPECT_TRUE(purple(top - 2));
    EXPECT_FALSE(purple(top + 2));
}

TEST_F(Keep, AWallHidesAMobAndARemovedOneIsNotDrawn) {
    stand(cell(4, 2), 0);
    const Picture empty = game.draw();
    add_mob(cell(11, 2));
    EXPECT_EQ(game.draw(), empty);
    const Ref near = add_mob(cell(6, 2));
    EXPECT_NE(game.draw(), empty);
    w.remove(near);
    EXPECT_EQ(game.draw(), empty);
}

TEST_F(Keep, MovementFollowsTheFacingAndIsNoFasterOnADiagonal) {
    EXPECT_LT(distance(travel({Key::w}, 0), {56, 0}), 0.01f);
    EXPECT_LT(distance(travel({Key::w}, pi / 2), {0, 56}), 0.01f);
    EXPECT_LT(distance(travel({Key::s}, 0), {-56, 0}), 0.01f);
    EXPECT_LT(distance(travel({Key::d}, 0), {0, 56}), 0.01f);
    EXPECT_NEAR(length(travel({Key::w, Key::a}, 0)), 56, 0.01);
    EXPECT_NEAR(length(travel({Key::w, Key::left_shift}, 0)), 56 * 1.7, 0.01);
}

TEST_F(Keep, KeysAndTheMouseTurnAndTheMouseLooksUp) {
    game.script("0 +right\n30 -right\n40 look 100 -80");
    game.step(35);
    EXPECT_NEAR(player().walker.angle, 1.4, 1e-4);
    game.step(10);
    EXPECT_NEAR(player().walker.angle, 1.65, 1e-4);
    EXPECT_NEAR(player().walker.pitch, 0.2, 1e-4);
}

TEST_F(Keep, JumpingRaisesTheEyeAndCrouchingLowersIt) {
    const auto height = [&] { return player().walker.eye(player().body).height; };
    game.script("0 space\n60 +c");
    game.step(17);
    EXPECT_NEAR(height(), 17 + 8, 0.01);
    game.step(40);
    EXPECT_EQ(height(), 17);
    game.step(20);
    EXPECT_EQ(height(), 8.5f);
}

TEST_F(Keep, PlayerAndMobsSlideAlongWalls) {
    stand({cell(3, 0).x, 36}, -pi / 4);
    Mob& mob = *w.get<Mob>(add_mob({cell(11, 0).x, 20.5f}));
    mob.walker.angle = -pi / 4;
    game.hold(Key::w);
    for (int tick = 0; tick < 60; ++tick) mob.walker.move(w, mob.body, {.move = {0, -1}});
    EXPECT_LT(distance(mob.body.pos, {cell(11, 0).x + 30 / sqrt(2.0f), 20.5f}), 0.01f);
    game.step(60);
    EXPECT_LT(distance(player().body.pos, {cell(3, 0).x + 56 / sqrt(2.0f), 36}), 0.01f);
}

TEST_F(Keep, AMobThatSeesThePlayerComesRoundCornersAndBites) {
    stand(cell(11, 3), 0);
    const Ref hidden = add_mob(cell(13, 3)); // Behind a pillar.
    game.step(2);
    EXPECT_FALSE(w.get<Mob>(hidden)->alert);
    w.get<Mob>(hidden)->alert = true;
    game.step(200);
    EXPECT_LT(player().supplies.health, 100);
}

TEST_F(Keep, ThreeShotsKillTheNearestMobAndWallsStopThem) {
    stand(cell(11, 4), 0);
    const Ref near = add_mob(cell(15, 4));
    const Ref far = add_mob(cell(18, 4));
    game.script("0 +mouse left\n35 -mouse left");
    game.step(40);
    EXPECT_FALSE(w.alive(near));
    EXPECT_EQ(w.get<Mob>(far)->health, 3);
    EXPECT_EQ(player().supplies.charges, 27);

    stand(cell(7, 2), 0);
    w.place(w.get<Mob>(far)->body, cell(11, 2));
    game.script("10 mouse left");
    game.step(12);
    EXPECT_EQ(w.get<Mob>(far)->health, 3);
}

TEST_F(Keep, ADoorOpensButTheLockedOneNeedsTheKeyAndTheExitLeadsOn) {
    game.hold(Key::w);
    game.step(150);
    EXPECT_GT(player().body.pos.x, cell(10, 0).x);

    stand(cell(14, 13), -pi / 2);
    game.step(90);
    EXPECT_GT(player().body.pos.y, cell(0, 12).y);
    stand(cell(14, 7), 0);
    game.step();
    EXPECT_TRUE(player().has_key);
    stand(cell(14, 13), -pi / 2);
    game.step(90);
    EXPECT_EQ(game.the<Dungeon>().number, 2);
}

TEST_F(Keep, DyingOffersAnotherTry) {
    player().supplies.health = 0;
    game.script("3 return");
    game.step(2);
    EXPECT_TRUE(w.paused());
    game.step(3);
    EXPECT_EQ(player().supplies.health, 100);
}

/// A second gamepad stands for a second machine, since a game cannot tell them apart.
class Together : public Keep {
protected:
    Together() {
        game.tap(Pad::north, 1);
        game.step();
    }

    Player& partner() { return *w.get<Player>(w.ref(*player_in(w, 1))); }
};

TEST_F(Together, APartnerAppearsBesideThePlayerAndHasTheirOwnControlsAndView) {
    ASSERT_EQ(w.count<Player>(), 2);
    const Picture alone = game.draw();
    game.tilt(Pad::left_y, -1, 1);
    game.step(30);
    EXPECT_EQ(player().body.pos, cell(3, 4));
    EXPECT_NEAR(partner().body.pos.x, cell(3, 4).x + 28, 0.01);
    const Picture first = game.draw();
    EXPECT_NE(first.rgb(320, 220), alone.rgb(320, 220)); // The partner's back.
    EXPECT_NE(game.draw({.player = 1}), first);
}

TEST_F(Together, AMobBitesTheNearerAndTheFallenComeBackWhileAFriendLives) {
    w.place(partner().body, cell(11, 4));
    partner().supplies.health = 10;
    const Ref mob = add_mob(cell(12, 4));
    game.step(60);
    EXPECT_TRUE(partner().dead());
    EXPECT_EQ(player().supplies.health, 100);
    w.remove(mob);
    game.step(300);
    EXPECT_FALSE(w.paused());
    EXPECT_EQ(partner().supplies.health, 50);
    EXPECT_EQ(partner().body.pos, player().body.pos);
}

TEST_F(Together, TheKeyIsSharedAndEitherTakesBothDownWithTheirSupplies) {
    w.place(partner().body, cell(14, 7));
    partner().supplies.charges = 3;
    game.step();
    EXPECT_TRUE(player().has_key);
    w.place(partner().body, game.the<Exit>().body.pos);
    game.step(3);
    EXPECT_EQ(game.the<Dungeon>().number, 2);
    EXPECT_EQ(partner().supplies.charges, 3);
    EXPECT_EQ(player().supplies.charges, 30);
}

TEST(Crowd, EveryMobMovesOnEveryTickAndStaysOutOfWalls) {
    Playtest game({.options = {{"mobs", "20000"}}});
    World& w = game.world();
    game.step(200);
    int moving = 0;
    w.each<Mob>([&](const Mob& mob) {
        moving += mob.walker.moved != Vec2{} ? 1 : 0;
        ASSERT_TRUE(w.overlapping(Rect::around(mob.body.pos, {8.99f, 8.99f}), {.mask = wall_layer})
                        .empty());
    });
    EXPECT_EQ(w.count<Mob>(), 20000);
    EXPECT_GT(moving, 19900); // The rest are turning out of corners.
}

TEST(Recording, ReachesTheExit) {
    Playtest game({.check = true});
    std::ostringstream script;
    script << std::ifstream(SOURCE_FOLDER "/examples/dungeon/demo.txt").rdbuf();
    game.script(script.str());
    for (int second = 0; second < 120 && game.the<Dungeon>().number == 1; ++second) game.step(60);
    EXPECT_EQ(game.the<Dungeon>().number, 2);
}

} // namespace
