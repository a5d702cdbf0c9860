#include "main.cpp" // NOLINT(*-suspicious-include)

#include <retick/playtest.hpp>

#include <gtest/gtest.h>

#include <set>

namespace {

class Obstacles : public testing::Test {
protected:
    Avatar& avatar() { return game.the<Avatar>(); }

    void clear_track() {
        game.world().each<Obstacle>([&](Obstacle& obstacle) { game.world().remove(obstacle); });
    }

    void put(Vec2 pos, float size, bool collidable = true) {
        Obstacle obstacle{.collidable = collidable, .size = size};
        obstacle.body.pos = pos;
        obstacle.body.size = {2 * size, 2 * size};
        game.world().spawn(obstacle);
    }

    /// The white pixels where the word would be.
    int crash_ink() {
        const Picture& picture = game.draw();
        int count = 0;
        for (int y = 130; y < 250; ++y)
            for (int x = 300; x < 660; ++x) count += picture.rgb(x, y) == 0xffffff ? 1 : 0;
        return count;
    }

    std::vector<float> places() {
        std::vector<float> all{static_cast<float>(game.the<Ground>().row),
                               game.the<Camera3>().pos.z};
        game.world().each<Body>([&](const Body& body) {
            all.insert(all.end(), {body.pos.x, body.pos.y, body.size.x, body.vel.y});
        });
        return all;
    }

    Playtest game;
};

TEST_F(Obstacles, StartsInPlayWithGroundAnAvatarAndEveryFormOfObstacle) {
    EXPECT_EQ(game.world().count<Ground>(), 1);
    EXPECT_EQ(game.world().count<Obstacle>(), 64);
    std::set<std::pair<Obstacle::Form, bool>> sorts;
    game.world().each<Obstacle>(
        [&](const Obstacle& one) { sorts.emplace(one.form, one.collidable); });
    EXPECT_GE(sorts.size(), 5u);
    game.step(60);
    EXPECT_LT(avatar().body.pos.y, -10);
    EXPECT_FALSE(avatar().crashed);
}

TEST_F(Obstacles, TheKeyboardSteersWithinTheTrack) {
    clear_track();
    game.hold(Key::left);
    game.step(120);
    EXPECT_NEAR(avatar().body.pos.x, -11, 0.1f);
    game.release(Key::left);
    game.hold(Key::d);
    game.step(180);
    EXPECT_NEAR(avatar().body.pos.x, 11, 0.1f);
}

TEST_F(Obstacles, TwoThingsCollideWhenNearerThanTheSumOfTheirSizes) {
    for (const float gap : {-0.01f, 0.01f}) {
        game = Playtest();
        clear_track();
        put({Avatar::size + 2 + gap, -20}, 2);
        game.step(180);
        EXPECT_EQ(avatar().crashed, gap < 0);
    }
    // On a diagonal it is the distance that counts, where boxes would overlap.
    game = Playtest();
    clear_track();
    put({2, 2}, 2);
    game.step(5);
    EXPECT_FALSE(avatar().crashed);
}

TEST_F(Obstacles, OneThatIsNotCollidableIsDrivenThrough) {
    clear_track();
    put({0, -10}, 1, false);
    game.step(90);
    EXPECT_FALSE(avatar().crashed);
    EXPECT_LT(avatar().body.pos.y, -15);
    EXPECT_GT(avatar().boost, 0);
}

TEST_F(Obstacles, ACollisionShowsCrashAndStopsTheAvatar) {
    EXPECT_EQ(crash_ink(), 0);
    put({0, -10}, 1);
    game.step(120);
    EXPECT_TRUE(avatar().crashed);
    EXPECT_NEAR(avatar().body.pos.y, -8.4f, 0.3f);
    EXPECT_GT(crash_ink(), 5000);
}

TEST_F(Obstacles, ResetPutsEveryEntityBackAsItStarted) {
    const std::vector<float> start = places();
    const Picture first = game.draw();
    game.hold(Key::right);
    game.step(200);
    game.release(Key::right);
    ASSERT_FALSE(avatar().crashed);
    EXPECT_NE(places(), start);
    game.tap(Key::r);
    game.step();
    EXPECT_EQ(places(), start);
    EXPECT_TRUE(game.draw() == first);
}

TEST_F(Obstacles, TheCourseSpeedsUpAndNeverEnds) {
    avatar().body.mask = 0; // It meets nothing.
    game.step(600);
    const float early = -avatar().body.vel.y;
    game.step(60 * 60 * 80);
    EXPECT_GT(-avatar().body.vel.y, 2 * early);
    EXPECT_GT(avatar().flown, world_limit);
    int ahead = 0;
    game.world().each<Obstacle>(
        [&](const Obstacle& one) { ahead += one.body.pos.y < avatar().body.pos.y ? 1 : 0; });
    EXPECT_GE(ahead, 56);
    EXPECT_NEAR(game.the<Camera3>().pos.z, avatar().body.pos.y + 10, 2);
}

TEST_F(Obstacles, TheBestRunIsKeptAndRacedAsAGhost) {
    const auto fly_left = [&] {
        game.hold(Key::left);
        game.step(30);
        game.release(Key::left);
    };
    const auto reset = [&] {
        game.tap(Key::space);
        game.step();
    };
    game.step(40);
    const Picture alone = game.draw();
    reset();
    fly_left();
    while (!avatar().crashed) game.step();
    const double flown = avatar().flown;
    reset();
    EXPECT_EQ(game.the<Game>().best, static_cast<int>(flown));
    game.step(40);
    int changed = 0;
    const Picture& raced = game.draw();
    for (int y = 200; y < 480; ++y)
        for (int x = 0; x < 400; ++x) changed += raced.rgb(x, y) != alone.rgb(x, y) ? 1 : 0;
    EXPECT_GT(changed, 500);
}

} // namespace
