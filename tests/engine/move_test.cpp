// Speeds here are per tick: these games run one tick a second.
#include "support.hpp"

namespace retick {
namespace {

struct Mover {
    Body body;
    Vec2 pull{};
    Response response = Response::slide;
    std::vector<Vec2> normals{};
    Hit hit{};

    void update(World& w) {
        body.vel += pull;
        hit = w.move(body, response);
    }
    void on_touch(World& /*w*/, Touch t) { normals.push_back(t.normal); }
};

class Move : public testing::Test {
protected:
    Mover& add(Rect rect, Vec2 vel = {}, Vec2 pull = {}, Response response = Response::slide) {
        Mover mover{Body::filling(rect), pull, response};
        mover.body.vel = vel;
        return *w.get<Mover>(w.spawn(mover));
    }

    Playtest game{make_game<Empty, Wall, Mover>({.tick_rate = 1})};
    World& w = game.world();
};

class MoveAnywhere : public Move, public testing::WithParamInterface<float> {
protected:
    Rect shifted(Rect rect) const {
        return {rect.left + shift.x, rect.top + shift.y, rect.width, rect.height};
    }
    Vec2 shift{GetParam(), GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Shifted, MoveAnywhere, testing::Values(0, 4096, -4096, 260000, -260000));

TEST_P(MoveAnywhere, SeamsInAFloorDoNotCatch) {
    for (int tile = 0; tile < 40; ++tile) add_wall(w, shifted({tile * 16, 160, 16, 16}));
    const Mover& hero = add(shifted({0, 146, 12, 14}), {2, 0}, {0, 0.5f});
    for (int tick = 0; tick < 200; ++tick) {
        game.step();
        ASSERT_TRUE(hero.body.grounded);
    }
    EXPECT_EQ(top_left(hero.body) - shift, Vec2(400, 146));
    for (const Vec2 normal : hero.normals) ASSERT_EQ(normal, Vec2(0, -1));
}

TEST_P(MoveAnywhere, SeamsInAWallDoNotCatch) {
    for (int tile = 0; tile < 40; ++tile) add_wall(w, shifted({160, tile * 16, 16, 16}));
    const Mover& hero = add(shifted({148, 0, 12, 14}), {0, 2}, {0.5f, 0});
    for (int tick = 0; tick < 200; ++tick) {
        game.step();
        ASSERT_FALSE(hero.body.grounded);
    }
    EXPECT_EQ(top_left(hero.body) - shift, Vec2(148, 400));
}

TEST_P(MoveAnywhere, SlidingKeepsTheSpeedAlongTheWall) {
    add_wall(w, shifted({-10, -100, 10, 200}));
    Body& body = add(shifted({0, 0, 1, 1})).body;
    const float float_step = max(abs(shift.y), 16.0f) * 0x1p-23f;
    for (int degrees = 1; degrees <= 89; ++degrees) {
        const float angle = static_cast<float>(degrees) * pi / 180;
        const float before = body.pos.y;
        w.move_by(body, {-0.1f * sin(angle), 0.1f * cos(angle)});
        ASSERT_NEAR(body.pos.y - before, 0.1f * cos(angle), float_step) << degrees;
        ASSERT_EQ(body.pos.x - shift.x, 0.5f);
    }
}

TEST_F(Move, SeamsThatAreOffByARoundingErrorDoNotCatch) {
    for (int tile = 0; tile < 100; ++tile)
        add_wall(w, {tile * 0.7f, 3.3f, 0.7f, 0.1f + tile * 0.37f});
    const Mover& hero = add({0, 2, 0.6f, 0.9f}, {0.25f, 0}, {0, 0.05f});
    game.step(200);
    EXPECT_NEAR(top_left(hero.body).x, 50, 1e-3);
    EXPECT_TRUE(hero.body.grounded);
}

TEST_F(Move, BeyondTheWorldIsAClearError) {
    EXPECT_TRUE(
        refuses([&] { add({524288, 0, 12, 14}); }, "Mover.body.pos is (524294, 7), out of range"));
    EXPECT_TRUE(refuses([&] { add({0, -524288, 12, 14}); }, "within 262144 of the origin"));
}

TEST_F(Move, ANumberThatIsNotOneIsAClearError) {
    add({0, 0, 4, 4}, {}, {0, sqrt(-1.0f)});
    EXPECT_TRUE(refuses([&] { game.step(); }, "tick 1: Mover.body.vel is (0, nan)"));
}

TEST_F(Move, AFastBallBouncesOffAThinPaddle) {
    const Ref paddle = add_wall(w, {100, 30, 2, 40});
    const Mover& ball = add({0, 50, 4, 4}, {200, 0}, {}, Response::bounce);
    game.step();
    EXPECT_EQ(ball.hit.other, paddle);
    EXPECT_NEAR(ball.hit.fraction, 0.48f, 1e-6);
    EXPECT_EQ(ball.hit.point, Vec2(100, 52));
    EXPECT_NEAR(top_left(ball.body).x, -8, 1e-4);
    EXPECT_EQ(ball.body.vel, Vec2(-200, 0));
}

TEST_F(Move, APointBouncesTwiceInOneTick) {
    add_wall(w, {-100, -10, 200, 10});
    add_wall(w, {40, 10, 5, 20});
    const Mover& ball = add({10, 10, 0, 0}, {40, -40}, {}, Response::bounce);
    game.step();
    EXPECT_LT(distance(ball.body.pos, {30, 30}), 1e-4f);
    EXPECT_EQ(ball.body.vel, Vec2(-40, 40));
    EXPECT_EQ(ball.normals, (std::vector<Vec2>{{0, 1}, {-1, 0}}));
}

TEST_F(Move, OnlyThePathCountsAndNotTheBoxAroundIt) {
    add_wall(w, {80, 0, 10, 10});
    const Mover& ball = add({0, 0, 0, 0}, {100, 100});
    game.step();
    EXPECT_FALSE(ball.hit);
    EXPECT_EQ(ball.body.pos, Vec2(100, 100));
}

TEST_F(Move, CornersThatMerelyTouchAreNoHit) {
    add_wall(w, {16, 0, 16, 16});
    const Mover& box = add({0, 16, 16, 16}, {-3, -3});
    game.step();
    EXPECT_EQ(top_left(box.body), Vec2(-3, 13));
    EXPECT_TRUE(box.normals.empty());
}

TEST_F(Move, TheJointOfTwoBricksReflectsOnceAndTouchesBoth) {
    add_wall(w, {0, 0, 16, 8});
    add_wall(w, {16, 0, 16, 8});
    const Mover& ball = add({14, 10, 4, 4}, {0, -4}, {}, Response::bounce);
    game.step();
    EXPECT_EQ(ball.body.vel, Vec2(0, 4));
    EXPECT_EQ(top_left(ball.body), Vec2(14, 10));
    EXPECT_EQ(ball.normals.size(), 2);
}

TEST_F(Move, ADeadOnCornerHitNeverOverlaps) {
    const Rect block{20, 20, 16, 16};
    add_wall(w, block);
    for (const Response response : {Response::slide, Response::bounce, Response::stop}) {
        Mover& box = add({0, 0, 16, 16}, {8, 8}, {}, response);
        game.step();
        EXPECT_TRUE(box.hit);
        EXPECT_FALSE(box.body.rect().overlaps(block));
        w.remove(box);
        game.step();
    }
}

TEST_F(Move, ABodyPushedIntoACornerKeepsStill) {
    add_wall(w, {10.3f, -50, 10, 100});
    add_wall(w, {-50, 10.3f, 100, 10});
    Body& body = add({0.1f, 0.1f, 1.7f, 1.7f}).body;
    const Vec2 push = normalize({1, 1}) * 0.1f;
    for (int tick = 0; tick < 200; ++tick) w.move_by(body, push);
    const Vec2 rest = body.pos;
    EXPECT_LT(distance(rest, {9.45f, 9.45f}), 1e-5f);
    for (int tick = 0; tick < 300; ++tick) {
        w.move_by(body, push);
        ASSERT_EQ(body.pos, rest);
    }
}

TEST_F(Move, StoppingLosesAllSpeedWhereSlidingLosesOneAxis) {
    add_wall(w, {-100, 20, 300, 10});
    const Mover& stopper = add({0, 0, 10, 10}, {20, 20}, {}, Response::stop);
    const Mover& slider = add({100, 0, 10, 10}, {20, 20});
    game.step();
    EXPECT_EQ(top_left(stopper.body), Vec2(10, 10));
    EXPECT_EQ(stopper.body.vel, Vec2(0, 0));
    EXPECT_EQ(top_left(slider.body), Vec2(120, 10));
    EXPECT_EQ(slider.body.vel, Vec2(20, 0));
}

TEST_F(Move, ABodySunkInTheFloorComesStraightUp) {
    for (int tile = 0; tile < 6; ++tile) add_wall(w, {tile * 16, 160, 16, 16});
    const Mover& hero = add({32, 149, 12, 14}, {}, {0, 0.5f});
    const Mover& on_a_seam = add({53, 149, 12, 14}, {}, {0, 0.5f}); // One pixel on the next tile.
    game.step();
    EXPECT_EQ(top_left(hero.body), Vec2(32, 146));
    EXPECT_EQ(hero.body.vel, Vec2(0, 0));
    EXPECT_EQ(top_left(on_a_seam.body), Vec2(53, 146));
}

TEST_F(Move, ABodySunkInACornerLeavesBothSolids) {
    add_wall(w, {0, 160, 200, 16});
    add_wall(w, {100, 0, 16, 160});
    const Mover& hero = add({90, 149, 12, 14});
    game.step();
    EXPECT_EQ(top_left(hero.body), Vec2(88, 146));
}

TEST_F(Move, ABodyCentredInASolidIsFreedOrReportedStuck) {
    add_wall(w, {0, 0, 16, 16});
    add_wall(w, {1000, 0, 400, 400});
    const Mover& shallow = add({2, 1, 12, 14});
    const Mover& deep = add({1194, 100, 12, 14}, {}, {0, 0.5f});
    game.step(100);
    EXPECT_FALSE(shallow.body.rect().overlaps({0, 0, 16, 16}));
    EXPECT_FALSE(shallow.body.stuck);
    EXPECT_TRUE(deep.body.stuck);
    EXPECT_EQ(deep.body.vel, Vec2(0, 0));
    EXPECT_EQ(top_left(deep.body), Vec2(1194, 100));
}

TEST_F(Move, ASqueezedBodyIsNotPushedThroughTheFloor) {
    add_wall(w, {-200, 160, 400, 1});
    add_wall(w, {-200, 50, 400, 106});
    const Mover& hero = add({0, 146, 12, 14}, {}, {0, 0.5f});
    game.step(10);
    EXPECT_TRUE(hero.body.stuck);
    EXPECT_EQ(hero.body.rect().bottom(), 160);
}

TEST_F(Move, GroundedHoldsWithNoDownwardMotion) {
    add_wall(w, {0, 160, 640, 16});
    Mover& hero = add({0, 146, 12, 14}, {2, 0});
    for (int tick = 0; tick < 60; ++tick) {
        game.step();
        ASSERT_TRUE(hero.body.grounded);
    }
    hero.body.vel.y = -1;
    game.step();
    EXPECT_FALSE(hero.body.grounded);
}

TEST_F(Move, MovingBodiesAreSolidToEachOtherAndBothAreTold) {
    const Mover& left = add({0, 0, 10, 10}, {8, 0});
    const Mover& right = add({20, 0, 10, 10}, {-8, 0});
    game.step();
    EXPECT_EQ(left.body.rect().right(), right.body.rect().left);
    EXPECT_EQ(left.normals, (std::vector<Vec2>{{-1, 0}}));
    EXPECT_EQ(right.normals, (std::vector<Vec2>{{1, 0}}));
}

TEST_F(Move, OnlyLayersInTheMaskStopABody) {
    w.get<Wall>(add_wall(w, {20, 0, 10, 10}))->body.layer = 2;
    w.get<Wall>(add_wall(w, {50, 0, 10, 10}))->body.layer = 4 | 8;
    Mover& ghost = add({0, 0, 10, 10}, {100, 0});
    ghost.body.mask = 1 | 8;
    game.step();
    EXPECT_EQ(ghost.body.rect().right(), 50);
}

TEST_F(Move, PlacingIsSeenAtOnceAndAssigningByTheNextTick) {
    Body& wall = w.get<Wall>(add_wall(w, {0, 0, 10, 10}))->body;
    w.place(wall, {100, 100});
    EXPECT_EQ(w.at({100, 100}).size(), 1);
    wall.pos = {200, 200};
    game.step();
    EXPECT_EQ(w.at({100, 100}).size(), 0);
    EXPECT_EQ(w.at({200, 200}).size(), 1);
}

} // namespace
} // namespace retick
