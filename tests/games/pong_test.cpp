#include "main.cpp" // NOLINT(*-suspicious-include)

#include <retick/playtest.hpp>

#include <gtest/gtest.h>

namespace {

class Pong : public testing::Test {
protected:
    Body& ball() { return game.the<Ball>().body; }
    std::array<int, 2>& score() { return game.the<Court>().score; }

    Body& paddle(int player) {
        Body* found = nullptr;
        game.world().each<Paddle>(
            [&](Paddle& paddle) { found = paddle.player == player ? &paddle.body : found; });
        return *found;
    }

    void throw_ball(Vec2 pos, Vec2 vel) {
        game.the<Ball>() = {{.pos = pos, .size = {4, 4}, .vel = vel, .layer = 2}};
    }

    Playtest game;
};

TEST_F(Pong, StartsInPlayWithTheBallAndPaddlesInPlace) {
    EXPECT_EQ(game.world().size(), Vec2(640, 480));
    EXPECT_EQ(game.world().dt, 1.0f / 60);
    EXPECT_EQ(ball().rect(), Rect(318, 238, 4, 4));
    EXPECT_EQ(paddle(0).rect(), Rect(20, 10, 5, 60));
    EXPECT_EQ(paddle(1).rect(), Rect(610, 10, 5, 60));
    game.step();
    EXPECT_NE(ball().pos, center);
}

TEST_F(Pong, DrawsGoldBoxesAndACentreLine) {
    const Picture& picture = game.draw();
    for (const Int2 pixel : {Int2{20, 10}, Int2{24, 69}, Int2{610, 10}, Int2{318, 238}})
        EXPECT_EQ(picture.rgb(pixel.x, pixel.y), 0xe6b300);
    EXPECT_EQ(picture.rgb(25, 69), 0);
    EXPECT_NE(picture.rgb(320, 470), 0);
}

TEST_F(Pong, WAndSMoveTheLeftPaddleAt500) {
    game.hold(Key::s);
    game.step(30);
    EXPECT_NEAR(paddle(0).pos.y, 40 + 250, 1e-3);
    game.release(Key::s);
    game.hold(Key::w);
    game.step(6);
    EXPECT_NEAR(paddle(0).pos.y, 40 + 200, 1e-3);
}

TEST_F(Pong, PaddlesStayOnTheCourt) {
    game.script("0 +w\n0 +down");
    game.step(90);
    EXPECT_EQ(paddle(0).rect().top, 0);
    EXPECT_EQ(paddle(1).rect().bottom(), 480);
}

TEST_F(Pong, TheComputerFollowsTheBallAt400AndDoesNotTremble) {
    throw_ball({100, 243}, {30, 0});
    game.step(15);
    EXPECT_NEAR(paddle(1).pos.y, 140, 1e-3);
    game.step(20);
    const float settled = paddle(1).pos.y;
    EXPECT_NEAR(settled, 243, 1e-3);
    for (int tick = 0; tick < 60; ++tick) {
        game.step();
        ASSERT_EQ(paddle(1).pos.y, settled);
    }
}

TEST_F(Pong, ASecondPlayerCanTakeTheRightPaddle) {
    game.hold(Key::down);
    game.step(6);
    game.release(Key::down);
    game.step(20);
    EXPECT_NEAR(paddle(1).pos.y, 90, 1e-3);
    EXPECT_EQ(paddle(0).pos.y, 40);
}

TEST_F(Pong, APaddleReturnsTheBallFasterAndEachHalfAimsIt) {
    for (const float side : {-1.0f, 1.0f}) {
        throw_ball({29, 40 + side * 10}, {-300, 0});
        game.step();
        EXPECT_EQ(ball().vel, Vec2(330, side * 400));
        EXPECT_FALSE(game.sounds().empty());
    }
}

TEST_F(Pong, TheBallBouncesOffTopAndBottomNoFasterThan1000) {
    throw_ball({320, 10}, {0, -5000});
    game.step();
    EXPECT_EQ(ball().vel.y, 1000);
    game.step(29);
    EXPECT_EQ(ball().vel.y, -1000);
}

TEST_F(Pong, AtAnySpeedTheBallNeitherPassesThroughAPaddleNorSticks) {
    for (const float speed : {300.0f, 5000.0f, 30000.0f}) {
        throw_ball({30, 40}, {-speed, 0});
        game.step();
        EXPECT_GT(ball().vel.x, 0) << speed;
        EXPECT_GE(ball().rect().left, 25) << speed;
    }
    throw_ball({23, 4}, {-1, 0}); // Between the top and a paddle that then closes on it.
    game.hold(Key::w);
    game.step(3);
    EXPECT_FALSE(ball().rect().overlaps(paddle(0).rect()));
}

TEST_F(Pong, ABallPastAPaddleScoresAndIsServedFromTheCentre) {
    throw_ball({4, 300}, {-300, 0});
    game.step(3);
    EXPECT_EQ(score(), (std::array{0, 1}));
    EXPECT_EQ(ball().pos, center);
}

TEST_F(Pong, TheFirstTo11WinsAndSpaceStartsAgain) {
    score() = {10, 10};
    throw_ball({636, 300}, {300, 0});
    game.step(200);
    EXPECT_EQ(score(), (std::array{11, 10}));
    EXPECT_EQ(game.world().count<Ball>(), 0);
    game.tap(Key::space);
    game.step();
    EXPECT_EQ(score(), (std::array{0, 0}));
    EXPECT_EQ(game.world().count<Ball>(), 1);
}

TEST_F(Pong, APlayerWhoKeepsUpWithTheBallBeatsTheComputer) {
    for (int tick = 0; tick < 60 * 60 * 10 && game.world().count<Ball>() == 1; ++tick) {
        const float gap = ball().pos.y - paddle(0).pos.y;
        if (abs(gap) > 8) game.tap(gap < 0 ? Key::w : Key::s);
        game.step();
    }
    EXPECT_EQ(score()[0], 11);
    std::printf("won 11-%d in %.0f seconds\n", score()[1], game.world().time());
}

TEST_F(Pong, EscapeQuits) {
    game.step();
    EXPECT_FALSE(game.has_quit());
    game.tap(Key::escape);
    game.step();
    EXPECT_TRUE(game.has_quit());
}

} // namespace
