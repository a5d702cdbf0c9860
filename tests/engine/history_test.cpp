#include "portable/melee.hpp"
#include "support.hpp"

#include "history/trace.hpp"
#include "world/simulation.hpp"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <bit>
#include <cstring>

namespace retick {
namespace {

RC_GTEST_PROP(Snapshots, ARestoredWorldGoesOnExactlyAsTheOriginal, (std::uint32_t seed)) {
    Playtest original(melee::game(), {.seed = seed});
    Snapshot snapshot;
    original.step(static_cast<int>(seed % 150));
    original.save(snapshot);

    // One has a broad phase warmed by a different past, and one has none.
    Playtest other(melee::game(), {.seed = seed + 1});
    Playtest fresh(melee::game());
    other.step(60);
    other.restore(snapshot);
    fresh.restore(snapshot);
    for (int tick = 0; tick < 60; ++tick) {
        for (Playtest* game : {&original, &other, &fresh}) game->step();
        RC_ASSERT(other.hash() == original.hash());
        RC_ASSERT(fresh.hash() == original.hash());
    }
}

struct Loiterer {
    Tilemap map{.layers = {{.tiles = TileGrid({4, 4})}}};
    Body body{.pos = {24, 24}};

    void start(World& /*w*/) { map.layers[0].tiles.fill({0, 2}, {4, 1}, {1, TileShape::solid}); }
    void update(World& w) {
        body.vel = {-0.0f, 30}; // The slide loop turns this zero over, and its short cut does not.
        w.move(body);
    }
};

TEST(Snapshots, ATriggerThatIsGoneLeavesNoMarkOnMoves) {
    Playtest warm(make_game<Loiterer, Wall>());
    Playtest fresh(make_game<Loiterer, Wall>());
    warm.world().spawn(Wall{{.pos = {500, 0}, .mask = 2, .trigger = true}});
    warm.world().remove(warm.world().spawn(Wall{{.pos = {500, 0}, .trigger = true}}));
    Snapshot snapshot;
    warm.save(snapshot);
    fresh.restore(snapshot);
    warm.step();
    fresh.step();
    EXPECT_EQ(warm.hash(), fresh.hash());
}

struct Bullet {
    int number = 0;
};

TEST(Snapshots, AMispredictedSpawnLeavesNoMarkOnHandlesOrOrder) {
    Playtest mistaken(make_game<Empty, Bullet>());
    Playtest right(make_game<Empty, Bullet>());
    Snapshot snapshot;
    mistaken.step(10);
    mistaken.save(snapshot);
    mistaken.world().remove(mistaken.world().spawn<Bullet>());
    mistaken.world().spawn<Bullet>();
    mistaken.step(2);
    mistaken.restore(snapshot);
    mistaken.step(2);
    right.step(12);
    for (const int number : {1, 2, 3})
        EXPECT_EQ(mistaken.world().spawn(Bullet{number}), right.world().spawn(Bullet{number}));
    std::vector<int> order;
    mistaken.world().each<Bullet>([&](const Bullet& bullet) { order.push_back(bullet.number); });
    EXPECT_EQ(order, (std::vector{1, 2, 3}));
    EXPECT_EQ(mistaken.hash(), right.hash());
}

TEST(Snapshots, OneOfAnotherGameIsRefused) {
    Snapshot snapshot;
    Playtest game(make_game<Empty, Bullet>());
    EXPECT_TRUE(refuses([&] { game.restore(snapshot); }, "empty"));
    Playtest(make_game<Empty, Wall>()).save(snapshot);
    EXPECT_TRUE(refuses([&] { game.restore(snapshot); }, "another game"));
    game.save(snapshot);
    game.restore(snapshot);
}

struct Padded {
    std::uint8_t small = 1;
    std::uint32_t large = 2;
    float real = 0;
};

TEST(Hash, IgnoresPaddingAndTheBitsOfANan) {
    const auto hash_over = [](int filler, std::uint32_t nan_bits) {
        Playtest game(make_game<Padded>());
        Padded& padded = game.the<Padded>();
        std::memset(static_cast<void*>(&padded), filler, sizeof padded);
        padded.small = 1;
        padded.large = 2;
        padded.real = std::bit_cast<float>(nan_bits);
        return game.hash();
    };
    EXPECT_EQ(hash_over(0x00, 0x7fc00000), hash_over(0xaa, 0xffc00001));
}

enum class Mood : std::int8_t { glum = -1, glad };

struct Tree {
    std::vector<Tree> branches;
};

struct Everything {
    bool flag = true;
    Mood mood = Mood::glum;
    std::uint64_t large = 0xffffffffffffffff;
    float tenth = 0.1f;
    double third = 1.0 / 3;
    std::string text = "a \"quoted\"\nline";
    std::array<Vec2, 2> points{{{1, 2}, {3, 4}}};
    std::vector<std::vector<int>> rows{{1}, {2}};
    std::optional<Color> color{};
    Asset image = "disc.png";
    Tree tree{{Tree{}}};
    int kind = 9;
};

TEST(Hash, SeesEveryKindOfField) {
    const std::vector<void (*)(Everything&)> changes{
        [](Everything& e) { e.flag = false; },
        [](Everything& e) { e.mood = Mood::glad; },
        [](Everything& e) { e.large /= 2; },
        [](Everything& e) { e.tenth = 0; },
        [](Everything& e) { e.third = 0.3333333333; },
        [](Everything& e) { e.text += "!"; },
        [](Everything& e) { e.points[1].y = 0; },
        [](Everything& e) { e.rows = {{1, 2}, {}}; },
        [](Everything& e) { e.color = Color::clear; },
        [](Everything& e) { e.image = "fringe.png"; },
        [](Everything& e) { e.tree.branches[0].branches.emplace_back(); }};
    const std::uint64_t plain = Playtest(make_game<Everything>()).hash();
    for (const auto change : changes) {
        Playtest game(make_game<Everything>());
        change(game.the<Everything>());
        EXPECT_NE(game.hash(), plain);
    }
}

TEST(Trace, NestsFieldsAsTheStructDoes) {
    const GameDefinition game = make_game<Everything>();
    const detail::Pack pack;
    detail::Simulation simulation(game, pack, {});
    simulation.tick({});
    const auto line = nlohmann::json::parse(trace_line(simulation.state()));
    EXPECT_EQ(line["tick"], 1);
    EXPECT_EQ(line["hash"].get<std::string>().size(), 16);
    EXPECT_EQ(line["entities"], nlohmann::json::parse(R"([{
        "kind": "Everything", "ref": 4294967296, "flag": true, "mood": -1,
        "large": 18446744073709551615, "tenth": 0.1, "third": 0.3333333333333333,
        "text": "a \"quoted\"\nline", "points": [[1, 2], [3, 4]], "rows": [[1], [2]], "color": null,
        "image": "disc.png", "tree": {"branches": [{"branches": []}]}, "kind_": 9}])"));
}

struct Leaky {
    Body body;
    void update(World& w) {
        static int counter = 0;
        if (w.tick() == 4) body.vel.y = static_cast<float>(++counter);
    }
};

TEST(Check, NamesTheFirstTickEntityAndFieldThatEscapeTheState) {
    Playtest game(make_game<Leaky>(), {.check = true});
    game.step(4);
    EXPECT_TRUE(
        refuses([&] { game.step(); }, "tick 5 is not repeatable: Leaky.body.vel[1] is 1, then 2"));
}

TEST(Check, ChangesNothingInAGameThatPasses) {
    Playtest checked(melee::game(), {.check = true});
    Playtest plain(melee::game());
    checked.step(500);
    plain.step(500);
    EXPECT_EQ(checked.hash(), plain.hash());
}

} // namespace
} // namespace retick
