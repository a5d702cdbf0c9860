#include "main.cpp" // NOLINT(*-suspicious-include)
#include "support.hpp"

#include <map>
#include <set>

namespace {

class Room : public testing::Test {
protected:
    Body& hero() { return game.the<Hero>().mob.body; }
    Body& wanderer() { return game.the<Wanderer>().mob.body; }

    void settle_alone() {
        game.world().remove(game.the<Wanderer>());
        game.step(20);
    }

    Playtest game{{.options = {{"level", "room"}}}};
};

TEST_F(Room, IsLaidOutAsSpecified) {
    std::vector<Rect> barriers;
    game.world().each<Barrier>(
        [&](const Barrier& barrier) { barriers.push_back(barrier.body.rect()); });
    EXPECT_EQ(barriers, (std::vector<Rect>{{0, 0, 30, 400},
                                           {30, 370, 370, 30},
                                           {370, 0, 400, 400},
                                           {250, 270, 150, 30},
                                           {0, 190, 150, 30}}));
    EXPECT_EQ(hero().rect(), Rect::around({200, 300}, {64, 64}));
    EXPECT_EQ(wanderer().rect(), Rect::around({80, 330}, {64, 64}));
    EXPECT_EQ(game.world().dt, 1.0f / 20);

    const Picture& picture = game.draw();
    EXPECT_EQ(picture.size, (Int2{400, 400}));
    EXPECT_EQ(picture.rgb(29, 100), 0);
    EXPECT_EQ(picture.rgb(30, 100), 0x3b6fd9);
}

TEST_F(Room, GravityIsAddedBeforeTheMoveAndALandingEndsTouching) {
    for (const float y : {301, 303, 306, 310, 315, 321, 328, 336}) {
        game.step();
        ASSERT_EQ(hero().pos.y, y);
        ASSERT_FALSE(hero().grounded);
    }
    game.hold(Key::right);
    game.step();
    EXPECT_EQ(hero().rect().bottom(), 370);
    EXPECT_EQ(hero().vel * game.world().dt, Vec2(6, 0));
    EXPECT_TRUE(hero().grounded);
}

TEST_F(Room, LeftAndRightMove6ATickUpToTheWall) {
    settle_alone();
    game.hold(Key::right);
    game.step(5);
    EXPECT_EQ(hero().pos.x, 230);
    game.release(Key::right);
    game.hold(Key::left);
    game.step(10);
    EXPECT_EQ(hero().pos.x, 170);
    game.step(30);
    EXPECT_EQ(hero().rect().left, 30);
}

TEST_F(Room, AJumpRises120AndCannotBeRepeatedInTheAir) {
    settle_alone();
    float highest = hero().pos.y;
    for (int tick = 0; tick < 25; ++tick) {
        if (tick % 2 == 0) game.tap(Key::space);
        game.step();
        highest = min(highest, hero().pos.y);
    }
    EXPECT_EQ(highest, 338 - 120);
}

TEST_F(Room, ACeilingStopsAJumpWithoutGroundingIt) {
    settle_alone();
    hero().pos.x = 300;
    game.tap(Key::space);
    game.step();
    EXPECT_EQ(hero().rect().top, 300);
    EXPECT_EQ(hero().vel.y, 0);
    EXPECT_FALSE(hero().grounded);
}

TEST_F(Room, TheWandererPicksAWholeSpeedOnOneTickInTen) {
    game.world().remove(game.the<Hero>());
    std::map<float, int> picks;
    for (int tick = 0; tick < 20000; ++tick) {
        wanderer().pos.x = 200;
        wanderer().vel.x = 100; // 5 px/tick, which it would never pick.
        game.step();
        ++picks[wanderer().pos.x - 200];
    }
    EXPECT_EQ(picks.size(), 6);
    for (const float speed : {-2, -1, 0, 1, 2}) EXPECT_NEAR(picks[speed], 400, 80);
}

TEST_F(Room, TheWandererCyclesThroughFourFrames) {
    game.world().remove(game.the<Hero>());
    std::set<std::vector<std::uint32_t>> looks;
    for (int tick = 0; tick < 40; ++tick) {
        game.step();
        wanderer().pos = {200, 338};
        game.the<Wanderer>().mob.faces_left = false;
        looks.insert(game.draw().pixels);
    }
    EXPECT_EQ(looks.size(), 4);
}

TEST_F(Room, TheHeroCanStandOnTheWandererButNotWalkThroughIt) {
    game.hold(Key::left);
    game.step(100);
    EXPECT_GE(hero().rect().left, wanderer().rect().right());
    game.release(Key::left);
    wanderer().pos.x = 200;
    hero().pos = {200, 250};
    game.step(10);
    EXPECT_EQ(hero().rect().bottom(), wanderer().rect().top);
    EXPECT_TRUE(hero().grounded);
}

TEST_F(Room, IsDrawnBetweenItsTicks) {
    settle_alone();
    game.hold(Key::right);
    game.step();
    const Picture half_way = game.draw({.blend = 0.5f});
    hero().pos.x -= 3;
    EXPECT_EQ(game.draw(), half_way);
}

class Levels : public testing::Test {
protected:
    Player& player() { return game.the<Player>(); }

    void drop_on(Vec2 place) {
        player().body.pos = place - Vec2{0, 18};
        player().body.vel = {0, 100};
        game.step(12);
    }

    Playtest game{{.options = {{"level", "1"}}}};
};

TEST(Title, LeadsToTheFirstLevelWithItsMusic) {
    Playtest game;
    game.step(5);
    EXPECT_EQ(game.world().count<Player>(), 0);
    game.tap(Key::enter);
    game.step();
    EXPECT_EQ(game.world().count<Player>(), 1);
    EXPECT_EQ(game.world().dt, 1.0f / 60);
    EXPECT_EQ(game.music().file, Asset("meadow.ogg"));
}

TEST_F(Levels, EscapePausesAndResumes) {
    game.script("0 +right\n10 escape\n50 escape");
    game.step(11);
    const Vec2 pos = player().body.pos;
    game.step(39);
    EXPECT_EQ(player().body.pos, pos);
    game.step(2);
    EXPECT_GT(player().body.pos.x, pos.x);
}

TEST_F(Levels, ACoinIsCollectedOnce) {
    const int coins = game.world().count<Coin>();
    drop_on(game.the<Coin>().body.pos);
    EXPECT_EQ(player().coins, 1);
    EXPECT_EQ(game.world().count<Coin>(), coins - 1);
}

TEST_F(Levels, AnEnemyDiesFromAboveAndKillsFromTheSide) {
    const int slimes = game.world().count<Slime>();
    drop_on(game.the<Slime>().enemy.body.pos);
    EXPECT_EQ(game.world().count<Slime>(), slimes - 1);
    EXPECT_LT(player().body.vel.y, 0);
    player().body = {.pos = game.the<Slime>().enemy.body.pos - Vec2{14, 3},
                     .size = player().body.size,
                     .layer = player_layer};
    game.step(30);
    EXPECT_EQ(player().deaths, 1);
}

TEST_F(Levels, SpikesSendThePlayerBackToTheCheckpoint) {
    const Vec2 flag = game.the<Checkpoint>().foot();
    drop_on(flag - Vec2{0, 8});
    drop_on(game.the<Spikes>().body.pos);
    game.step(60);
    EXPECT_EQ(player().deaths, 1);
    EXPECT_EQ(player().body.pos, flag - Vec2(0, 7.5f));
}

TEST_F(Levels, RewindingUndoesADeath) {
    const Vec2 start = player().body.pos;
    game.step(5);
    drop_on(game.the<Spikes>().body.pos);
    EXPECT_EQ(player().deaths, 1);
    game.hold(Key::r);
    game.step(30);
    EXPECT_EQ(player().deaths, 0);
    EXPECT_EQ(player().body.pos, start);
}

TEST_F(Levels, SixtySecondsOfPlayCanBeRewoundWithinTheBudgetOf16Megabytes) {
    const std::uint64_t start = game.hash();
    for (int second = 0; second < 60; ++second) {
        game.script(second % 4 < 2 ? "0 -left\n0 +right\n9 space" : "0 -right\n0 +left\n9 space");
        game.step(60);
    }
    EXPECT_EQ(this_game().settings.rewind.megabytes, 16);
    game.hold(Key::r);
    game.step(3599);
    EXPECT_NE(game.hash(), start);
    game.step();
    EXPECT_EQ(game.hash(), start);
}

TEST_F(Levels, ACheckpointSurvivesARestart) {
    const Scratch folder;
    game = Playtest({.options = {{"level", "2"}}, .folder = folder.path()});
    const Vec2 flag = game.the<Checkpoint>().foot();
    drop_on(flag - Vec2{0, 8});

    game = Playtest({.folder = folder.path()});
    game.step();
    EXPECT_EQ(game.the<Level>().menu.items.at(0), "Continue");
    game.tap(Key::enter);
    game.step(30);
    EXPECT_EQ(game.the<Level>().number, 2);
    EXPECT_EQ(player().body.pos, flag - Vec2(0, 7.5f));
}

TEST_F(Levels, ASaveWithNoPlayerIsRefused) {
    const Scratch folder;
    game.world().remove(player());
    game.save(folder.path("save"));
    EXPECT_TRUE(refuses([&] { Playtest().load(folder.path("save")); }, "that can be played"));
}

TEST_F(Levels, ALiftCarriesThePlayer) {
    drop_on(game.the<Lift>().body.pos);
    const float offset = player().body.pos.x - game.the<Lift>().body.pos.x;
    game.step(100);
    EXPECT_NEAR(player().body.pos.x - game.the<Lift>().body.pos.x, offset, 0.01);
    EXPECT_EQ(player().deaths, 0);
}

TEST(Recording, FinishesAllThreeLevels) {
    Playtest game({.check = true});
    std::ostringstream script;
    script << std::ifstream(SOURCE_FOLDER "/examples/platformer/demo.txt").rdbuf();
    game.script(script.str());
    std::set<int> played;
    for (int second = 0; second < 120 && game.the<Level>().screen != Screen::ending; ++second) {
        game.step(60);
        played.insert(game.the<Level>().number);
    }
    EXPECT_EQ(game.the<Level>().screen, Screen::ending);
    EXPECT_EQ(played, (std::set{1, 2, 3}));
    EXPECT_EQ(game.the<Level>().score.deaths, 0);
    EXPECT_GT(game.the<Level>().score.coins, 10);
}

} // namespace
