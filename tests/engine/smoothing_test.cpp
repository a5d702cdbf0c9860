#include "painting.hpp"

#include "host/pacer.hpp"

namespace retick {
namespace {

struct Runner {
    Body body{.pos = {20, 10}, .vel = {120, 0}};
    bool followed = false;

    void update(World& w) { w.move(body); }
    void draw(Canvas& c) const {
        if (followed) c.camera({.center = body.pos});
        c.circle(body.pos, 5, Color::white);
    }
};

struct Mote {
    static constexpr float draw_radius = 6;
    Vec2 pos;
    Vec2 step;
    static inline int draws = 0;

    void update(World& /*w*/) { pos += step; }
    void draw(Canvas& c) const {
        ++draws;
        c.circle(pos, 5, Color::white);
    }
};

struct Porter {
    bool acts = false;
    void update(World& w) const {
        if (acts) w.place(w.first<Runner>()->body, {40, 10});
    }
};

/// Where the one soft shape in a picture is, to a small fraction of a pixel.
double drawn_x(const Picture& picture) {
    double sum = 0;
    for (int y = 0; y < picture.size.y; ++y)
        for (int x = 0; x < picture.size.x; ++x) sum += (x + 0.5) * (picture.rgb(x, y) & 255);
    return sum / 255 / ink(picture);
}

class Smoothing : public testing::Test {
protected:
    Playtest game{make_game<Empty, Runner, Mote, Porter>({.size = {200, 20}})};
    World& w = game.world();
};

TEST_F(Smoothing, MotionIsEvenAt144Hertz) {
    w.spawn<Runner>();
    game.step();
    detail::Pacer pacer(60, {});
    double last = 20;
    for (std::int64_t frame = 1; frame < 144; ++frame) {
        game.step(pacer.advance(detail::Pacer::Time(frame * 1'000'000'000 / 144)));
        const double now = drawn_x(game.draw({.blend = pacer.blend()}));
        ASSERT_NEAR(now - last, 0.833, 0.02) << frame;
        last = now;
    }
}

TEST_F(Smoothing, APlacedBodyIsNeverDrawnOnTheWay) {
    w.spawn<Runner>();
    w.spawn(Porter{true});
    game.step();
    EXPECT_NEAR(drawn_x(game.draw({.blend = 0.5f})), 40, 0.01);
}

TEST_F(Smoothing, AFieldNamedPosIsSmoothedUnlessItJumps) {
    Mote& mote = *w.get<Mote>(w.spawn(Mote{{20, 10}, {8, 0}}));
    game.step();
    EXPECT_NEAR(drawn_x(game.draw({.blend = 0.25f})), 22, 0.01);
    mote.step = {150, 0};
    game.step();
    EXPECT_NEAR(drawn_x(game.draw({.blend = 0.25f})), 178, 0.01);
}

TEST_F(Smoothing, WhatTheCameraFollowsKeepsStill) {
    w.spawn(Runner{.followed = true});
    game.draw();
    for (const int ticks : {1, 1, 3, 0, 2}) {
        game.step(ticks);
        for (const float blend : {0.1f, 0.7f})
            ASSERT_NEAR(drawn_x(game.draw({.blend = blend})), 100, 0.01);
    }
}

TEST_F(Smoothing, DrawingLeavesTheStateAlone) {
    w.spawn<Runner>();
    game.step();
    const std::uint64_t hash = game.hash();
    game.draw({.blend = 0.5f});
    EXPECT_EQ(game.hash(), hash);
}

TEST_F(Smoothing, ADrawRadiusSkipsEntitiesOutOfView) {
    for (const float x : {-7.0f, -4.0f, 100.0f, 207.0f}) w.spawn(Mote{{x, 10}, {}});
    Mote::draws = 0;
    game.draw();
    EXPECT_EQ(Mote::draws, 2);
}

struct Extra {
    static constexpr float draw_radius = 8;
    Body body{.layer = 0};
    std::uint32_t color = 0;
    static inline int draws = 0;

    void draw(Canvas& c) const {
        ++draws;
        c.rect(body.rect(), Color::hex(color));
    }
};

TEST(Crowds, OnlyThoseInViewAreDrawnAndInTheirOrder) {
    Playtest game(make_game<Empty, Extra>({.size = {100, 10}}));
    for (std::uint32_t index = 0; index < 5000; ++index)
        game.world().spawn(Extra{{.pos = {(4999 - index) * 10, 5}, .layer = 0}, index});
    Extra::draws = 0;
    EXPECT_EQ(game.draw().rgb(15, 5), 4998); // Over 4997, which is at 20.
    EXPECT_EQ(Extra::draws, 11);
}

} // namespace
} // namespace retick
