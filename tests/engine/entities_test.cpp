#include "support.hpp"

namespace retick {
namespace {

struct Tally {
    std::vector<int> visits;
};

struct Splitter {
    int number = 0;
    int children = 0;
    Ref victim{};
    bool leaves = false;

    void update(World& w) {
        w.first<Tally>()->visits.push_back(number);
        w.remove(victim);
        if (leaves) w.remove(*this);
        for (int left = children; left > 0; --left) w.spawn(Splitter{.number = -1});
        children = 0; // Still this entity's memory, however much the pool has grown.
    }
};

struct Health {
    int points = 10;
};
struct Armour {
    int rating = 0;
    Health health;
};
struct Rat {
    Health health{3};
};
struct Knight {
    std::string name;
    Armour armour;
    void start(World& /*w*/) { name += " the started"; }
};

Playtest start() { return Playtest(make_game<Tally, Splitter, Rat, Knight>()); }

TEST(Entities, NewcomersAreVisibleAtOnceAndUpdateFromTheNextTick) {
    Playtest game = start();
    for (int number = 0; number < 10; ++number)
        game.world().spawn(Splitter{.number = number, .children = 100, .leaves = true});
    game.step();
    EXPECT_EQ(game.the<Tally>().visits, (std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
    EXPECT_EQ(game.world().count<Splitter>(), 1000);
    game.step();
    EXPECT_EQ(game.the<Tally>().visits.size(), 1010);
}

TEST(Entities, RemovingOneSkipsNoOtherAndKeepsTheOrder) {
    Playtest game = start();
    World& w = game.world();
    std::array<Ref, 10> refs;
    for (int number = 0; number < 10; ++number)
        refs.at(number) = w.spawn(Splitter{.number = number});
    w.get<Splitter>(refs[2])->victim = refs[7]; // It removes 7 again on every tick.
    game.step(2);
    EXPECT_EQ(game.the<Tally>().visits,
              (std::vector{0, 1, 2, 3, 4, 5, 6, 8, 9, 0, 1, 2, 3, 4, 5, 6, 8, 9}));
    EXPECT_EQ(w.get<Splitter>(refs[9])->number, 9);
}

TEST(Entities, AStaleHandleNeverFindsAStranger) {
    Playtest game = start();
    World& w = game.world();
    const Ref stale = w.spawn<Rat>();
    w.remove(stale);
    Snapshot snapshot;
    for (int round = 0; round < 70000; ++round) {
        const Ref newcomer = w.spawn<Rat>();
        ASSERT_FALSE(w.alive(stale));
        ASSERT_EQ(w.get<Rat>(stale), nullptr);
        w.remove(stale);
        ASSERT_TRUE(w.alive(newcomer));
        w.remove(newcomer);
        game.step();
    }
    game.save(snapshot);
    game.restore(snapshot);
    w.spawn<Rat>();
    EXPECT_FALSE(w.alive(stale));
    EXPECT_FALSE(w.alive({}));
    EXPECT_FALSE(w.alive({.slot = 1000000, .generation = 1}));
}

TEST(Entities, ReferencesLastTheTickWhateverIsSpawned) {
    Playtest game = start();
    World& w = game.world();
    const Ref ref = w.spawn<Rat>();
    const Rat* rat = w.get<Rat>(ref);
    for (int left = 100000; left > 0; --left) w.spawn<Rat>();
    EXPECT_EQ(w.get<Rat>(ref), rat);
    EXPECT_EQ(w.ref(*rat), ref);
}

TEST(Entities, PartsAreFoundAcrossKindsAtAnyDepth) {
    Playtest game = start();
    World& w = game.world();
    const Ref knight = w.spawn(Knight{"Kay"});
    const Ref rat = w.spawn<Rat>();
    std::vector<std::pair<Ref, int>> seen;
    std::as_const(w).each<Health>(
        [&](Ref ref, const Health& health) { seen.emplace_back(ref, health.points); });
    EXPECT_EQ(seen, (std::vector<std::pair<Ref, int>>{{rat, 3}, {knight, 10}}));
    EXPECT_EQ(w.count<Health>(), 2);
    EXPECT_EQ(w.get<Armour>(rat), nullptr);
    EXPECT_EQ(w.ref(*w.get<Health>(knight)), knight);
    EXPECT_EQ(w.get<Knight>(knight)->name, "Kay the started");
}

TEST(Entities, EachSkipsWhatItSpawnsAndWhatItRemoves) {
    Playtest game = start();
    World& w = game.world();
    w.spawn<Rat>();
    const Ref second = w.spawn<Rat>();
    int visits = 0;
    w.each<Health>([&](Health&) {
        ++visits;
        w.remove(second);
        w.spawn<Knight>();
    });
    EXPECT_EQ(visits, 1);
}

TEST(Entities, ThoseWithContainersSurviveCompactionAcrossPages) {
    Playtest game = start();
    World& w = game.world();
    const auto name = [](int number) { return join("a name too long to be kept inline ", number); };
    std::vector<Ref> refs;
    refs.reserve(5000);
    for (int number = 0; number < 5000; ++number) refs.push_back(w.spawn(Knight{name(number)}));
    for (std::size_t number = 0; number < 5000; number += 3) w.remove(refs[number]);
    game.step();
    for (int number = 1; number < 5000; number += 3)
        ASSERT_EQ(w.get<Knight>(refs[number])->name, name(number) + " the started");
}

struct Endless {
    static void start(World& w) { w.spawn<Endless>(); }
};

struct Snake {
    std::vector<Body> segments;
};

struct Ghost {
    static void on_touch(World& /*w*/, Touch /*t*/) {}
};

struct Clumsy {
    std::vector<int> none;
    void update(World& w) const { w.log(none.at(3)); }
};

TEST(Entities, MistakesAreNamed) {
    EXPECT_TRUE(refuses([] { Playtest{make_game<Ghost>()}; },
                        "Ghost has on_touch or on_leave, but no Body"));
    EXPECT_TRUE(refuses([] { Playtest(make_game<Clumsy>()).step(); }, "(in Clumsy::update)"));
    Playtest game = start();
    const Health loose;
    EXPECT_TRUE(
        refuses([&] { game.world().spawn<Wall>(); }, "cannot spawn a Wall: add it to the list"));
    EXPECT_TRUE(refuses([&] { game.world().remove(loose); }, "not part of a spawned entity"));
    EXPECT_TRUE(refuses([&] { game.the<Rat>(); }, "the world has no Rat"));
    EXPECT_TRUE(refuses([] { Playtest{make_game<Endless>()}; }, "Endless::start keeps spawning"));
    EXPECT_TRUE(
        refuses([] { Playtest{make_game<Snake>()}; }, "Snake.segments keeps a Body in a vector"));
    EXPECT_TRUE(refuses([] { make_game<Rat, Rat>(); }, "two kinds in RETICK_GAME are named Rat"));
    EXPECT_TRUE(refuses([] { make_game<Rat>({.tick_rate = 0}); }, "tick rate"));
}

struct Lottery {
    struct Options {
        int rats = 2;
        float odds = 0.5f;
        std::uint8_t small_number = 0;
    } options;

    void start(World& w) const {
        for (int left = options.rats; left > 0; --left) w.spawn(Rat{{w.random_int(0, 1000000)}});
    }
};

TEST(Reset, PutsEverythingBackAsItStartedAndEndsOldHandles) {
    Playtest game(make_game<Lottery, Rat>(), {.seed = 5, .options = {{"rats", "3"}}});
    World& w = game.world();
    const int points = game.the<Rat>().health.points;
    const Ref old = w.ref(game.the<Rat>());
    game.step(10);
    w.remove(old);
    w.spawn<Rat>();
    w.spawn<Rat>();
    w.reset();
    game.step();
    EXPECT_EQ(w.count<Rat>(), 3);
    EXPECT_EQ(w.tick(), 0);
    EXPECT_EQ(game.the<Rat>().health.points, points);
    EXPECT_EQ(w.ref(game.the<Rat>()).slot, old.slot);
    EXPECT_FALSE(w.alive(old));
}

TEST(Options, AreCheckedAgainstTheirFields) {
    const auto with = [](const char* name, const char* value) {
        return Playtest(make_game<Lottery, Rat>(), {.options = {{name, value}}})
            .the<Lottery>()
            .options;
    };
    EXPECT_EQ(with("odds", "0.25").odds, 0.25f);
    EXPECT_EQ(with("rats", "-4").rats, -4);
    EXPECT_EQ(with("small-number", "255").small_number, 255);
    EXPECT_TRUE(refuses([&] { with("small-number", "256"); }, "within its range"));
    EXPECT_TRUE(refuses([&] { with("small-number", "-1"); }, "within its range"));
    EXPECT_TRUE(refuses([&] { with("rats", "2.5"); }, "--rats takes a whole number, not 2.5"));
    EXPECT_TRUE(refuses([&] { with("cats", "1"); }, "no option \"cats\""));
}

} // namespace
} // namespace retick
