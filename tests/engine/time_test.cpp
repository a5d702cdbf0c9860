#include "support.hpp"

#include "host/pacer.hpp"

namespace retick {
namespace {

using namespace std::chrono_literals;
using detail::Pacer;

struct Controls {
    Button fire{Key::space};
};

struct Clock {
    Timer fuse;
    std::vector<int> bangs;
    int beats = 0;
    int shots = 0;

    void update(World& w) {
        if (w.due(fuse)) bangs.push_back(w.tick());
        if (w.every(0.5f)) ++beats;
        if (w.input<Controls>().fire.pressed) w.log("shot ", ++shots);
    }
};

Playtest start() { return Playtest(make_game<Clock>({.controls = Controls{}})); }

TEST(Timers, ComeDueOnceOnTheNearestTick) {
    Playtest game = start();
    World& w = game.world();
    EXPECT_FALSE(w.running(Timer{}));
    game.step(10);
    const Timer fuse = game.the<Clock>().fuse = w.timer(0.5f);
    game.step(15);
    EXPECT_TRUE(w.running(fuse));
    EXPECT_EQ(w.progress(fuse), 0.5f);
    game.step(95);
    EXPECT_EQ(game.the<Clock>().bangs, std::vector{40});
    EXPECT_EQ(game.the<Clock>().beats, 4);
    EXPECT_EQ(w.time(), 2);
}

TEST(HitStop, HoldsTheClockAndKeepsPressesForTheThaw) {
    Playtest game = start();
    game.world().freeze(0.1f);
    game.tap(Key::space);
    game.step(6);
    EXPECT_EQ(game.world().tick(), 0);
    EXPECT_TRUE(game.log().empty());
    game.step(5);
    EXPECT_EQ(game.world().tick(), 5);
    EXPECT_EQ(game.log(), std::vector<std::string>{"shot 1"});
}

TEST(Animation, LoopsOrHoldsItsLastFrame) {
    Playtest game = start();
    World& w = game.world();
    Sprite sprite;
    constexpr Animation once{.first = 4, .count = 3, .fps = 10, .loop = false};
    game.step(7);
    w.animate(sprite, once);
    game.step(6);
    w.animate(sprite, once); // Does not restart it.
    EXPECT_EQ(w.frame(sprite), 5);
    game.step(11);
    EXPECT_FALSE(w.finished(sprite));
    game.step();
    EXPECT_TRUE(w.finished(sprite));
    EXPECT_EQ(w.frame(sprite), 6);
    sprite.animation.loop = true;
    EXPECT_EQ(w.frame(sprite), 4);
}

TEST(Pacer, RunsTheSameTicksAtAnyFrameRate) {
    for (const std::int64_t rate : {30, 60, 144}) {
        Pacer pacer(60, 0s);
        int ticks = 0;
        for (std::int64_t frame = 1; frame <= 10 * rate; ++frame)
            ticks += pacer.advance(Pacer::Time(1s) * frame / rate);
        EXPECT_EQ(ticks, 600) << rate;
    }
}

TEST(Pacer, GivesUpOnAnHourAndThenGoesOnAsUsual) {
    Pacer pacer(60, 0s);
    EXPECT_EQ(pacer.advance(1h), 8);
    EXPECT_EQ(pacer.advance(1h + 16700us), 1);
}

TEST(Pacer, KeepsFramesShortWhenTicksAreTooSlow) {
    Pacer pacer(60, 0s);
    Pacer::Time now = 17ms;
    for (int frame = 0; frame < 1000; ++frame) {
        const Pacer::Time spent = pacer.advance(now, 25ms) * 25ms;
        ASSERT_EQ(spent, 25ms);
        now += spent + 1ms;
    }
}

TEST(Pacer, WakesExactlyWhenATickIsDue) {
    Pacer pacer(60, 0s);
    pacer.advance(5ms);
    const Pacer::Time due = pacer.next_tick();
    EXPECT_EQ(pacer.advance(due - 1ns), 0);
    EXPECT_EQ(pacer.advance(due), 1);
}

} // namespace
} // namespace retick
