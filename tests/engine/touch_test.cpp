#include "support.hpp"

namespace retick {
namespace {

struct Diary {
    std::vector<std::string> lines;
};

void note(World& w, std::string_view what) {
    w.first<Diary>()->lines.push_back(join(w.tick(), " ", what));
}

struct Walker {
    Body body{.size = {4, 4}};
    int coins = 0;
    int leave_on_tick = -1;

    void update(World& w) {
        w.move(body);
        if (w.tick() == leave_on_tick) w.remove(*this);
    }
    void on_touch(World& w, Touch t);
};

struct Zone {
    Body body;
    int leave_on_tick = -1;

    void update(World& w) const {
        if (w.tick() == leave_on_tick) w.remove(*this);
    }
    static void on_touch(World& w, Touch t) {
        note(w, t.get<Walker>() != nullptr ? "walker in" : "in");
    }
    static void on_leave(World& w, Touch t) {
        note(w, t.get<Walker>() != nullptr ? "walker out" : "out");
    }
};

struct Coin {
    Body body{.trigger = true};
    int worth = 5;
    void update(World& w) { w.move(body); }
    void on_touch(World& w, Touch /*t*/) const { w.remove(*this); }
};

void Walker::on_touch(World& /*w*/, Touch t) {
    if (const Coin* coin = t.get<Coin>()) coins += coin->worth;
}

struct Fighter {
    Body feet{.size = {10, 10}};
    Body sword{.pos = {8, 0}, .size = {20, 2}, .trigger = true};
    void on_touch(World& w, Touch t) const { note(w, t.mine == &sword ? "sword" : "feet"); }
};

class Triggers : public testing::Test {
protected:
    Ref add_zone(Rect rect) {
        return w.spawn(Zone{{.pos = rect.center(), .size = rect.size(), .trigger = true}});
    }
    Ref add_walker(Vec2 pos, Vec2 vel) {
        return w.spawn(Walker{{.pos = pos, .size = {4, 4}, .vel = vel}});
    }
    std::vector<std::string> diary() { return game.the<Diary>().lines; }
    using Lines = std::vector<std::string>;

    Playtest game{make_game<Diary, Coin, Walker, Zone, Fighter, Wall>({.tick_rate = 1}),
                  {.check = true}};
    World& w = game.world();
};

TEST_F(Triggers, FireOnceOnEnteringAndOnceOnLeaving) {
    add_zone({10, -5, 10, 10});
    const Ref walker = add_walker({0, 0}, {3, 0});
    game.step(20);
    EXPECT_EQ(diary(), (Lines{"2 walker in", "7 walker out"}));
    EXPECT_EQ(w.get<Walker>(walker)->body.pos.x, 60);
}

TEST_F(Triggers, FireForABodyThatPassesRightThroughInOneTick) {
    add_zone({100, 30, 2, 40});
    add_walker({2, 52}, {200, 0});
    game.step(3);
    EXPECT_EQ(diary(), (Lines{"0 walker in", "0 walker out"}));
}

TEST_F(Triggers, DoNotFireBehindAWall) {
    add_wall(w, {50, 0, 2, 100});
    add_zone({100, 30, 2, 40});
    add_walker({2, 52}, {200, 0});
    game.step(3);
    EXPECT_EQ(diary(), Lines{});
}

class TriggerRemoval : public Triggers,
                       public testing::WithParamInterface<std::tuple<bool, int>> {};
INSTANTIATE_TEST_SUITE_P(Either, TriggerRemoval,
                         testing::Combine(testing::Bool(), testing::Values(5, 6, 20)));

TEST_P(TriggerRemoval, GivesOneExitThatSaysWhatLeft) {
    const auto [zone_goes, tick] = GetParam();
    const Ref zone = add_zone({7.5f, -5, 100, 10});
    const Ref walker = add_walker({0, 0}, {1, 0});
    (zone_goes ? w.get<Zone>(zone)->leave_on_tick : w.get<Walker>(walker)->leave_on_tick) = tick;
    game.step(30);
    EXPECT_EQ(diary(), (Lines{"5 walker in", join(tick, " walker out")}));
}

TEST_F(Triggers, ADistantChangeSendsNothing) {
    add_zone({-5, -5, 10, 10});
    add_walker({0, 0}, {});
    game.step();
    const Ref wall = add_wall(w, {500, 500, 16, 16});
    game.step();
    w.remove(wall);
    game.step();
    EXPECT_EQ(diary(), Lines{"0 walker in"});
}

TEST_F(Triggers, ACoinThatTwoReachAtOnceGoesToOneAndCanStillBeRead) {
    w.spawn<Coin>();
    const Ref first = add_walker({-20, 0}, {12, 0});
    const Ref second = add_walker({20, 0}, {-12, 0});
    game.step();
    EXPECT_EQ(w.get<Walker>(first)->coins, 5);
    EXPECT_EQ(w.get<Walker>(second)->coins, 0);
}

TEST_F(Triggers, AFastOneMeetsTheNearestFirst) {
    const Ref far = add_walker({200, 0}, {});
    const Ref near = add_walker({100, 0}, {});
    w.spawn(Coin{{.vel = {1000, 0}, .trigger = true}});
    game.step();
    EXPECT_EQ(w.get<Walker>(near)->coins, 5);
    EXPECT_EQ(w.get<Walker>(far)->coins, 0);
}

TEST_F(Triggers, SenseOnlyTheLayersInTheirMask) {
    w.get<Zone>(add_zone({-5, -5, 10, 10}))->body.mask = 2;
    const Ref walker = add_walker({0, 0}, {});
    game.step();
    w.get<Walker>(walker)->body.layer = 2;
    game.step();
    w.get<Walker>(walker)->body.layer = 1;
    game.step();
    EXPECT_EQ(diary(), (Lines{"1 walker in", "2 walker out"}));
}

TEST_F(Triggers, AnEntitysOwnBodiesIgnoreEachOtherAndAreToldApart) {
    w.spawn<Fighter>();
    game.step();
    add_wall(w, {15, -5, 10, 10});
    game.step();
    EXPECT_EQ(diary(), Lines{"1 sword"});
}

} // namespace
} // namespace retick
