#include "portable/melee.hpp"
#include "saves.hpp"

#include "history/difference.hpp"
#include "history/hash.hpp"
#include "history/save.hpp"
#include "history/trace.hpp"
#include "host/desktop/codecs.hpp"
#include "host/session.hpp"

#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

namespace retick::detail {
namespace {

RC_GTEST_PROP(Saves, ALoadedWorldGoesOnExactlyAsTheOriginal, (std::uint32_t seed)) {
    Playtest original(melee::game(), {.seed = seed});
    Playtest loaded(melee::game(), {.seed = seed + 1});
    original.step(static_cast<int>(seed % 150));
    loaded.step(20);
    RC_ASSERT(carry_over(original, loaded).empty());
    for (int tick = 0; tick < 40; ++tick) {
        RC_ASSERT(loaded.hash() == original.hash());
        for (Playtest* game : {&original, &loaded}) {
            if (tick == 30) game->world().reset(); // Which goes back to the saved seed.
            game->step();
        }
    }
}

struct Holder {
    Ref kept{};
};

TEST(Saves, AStaleHandleStaysDeadThroughSeventyThousandEntitiesAndALoad) {
    Playtest game(make_game<Holder, Empty>());
    const Ref stale = game.the<Holder>().kept = game.world().spawn<Empty>();
    game.world().remove(stale);
    for (int count = 0; count < 70000; ++count) {
        if (count % 10000 == 0) {
            Playtest loaded(make_game<Holder, Empty>());
            carry_over(game, loaded);
            game = std::move(loaded);
        }
        const Ref passing = game.world().spawn<Empty>();
        ASSERT_FALSE(game.world().alive(game.the<Holder>().kept));
        game.world().remove(passing);
        game.step();
    }
    EXPECT_EQ(game.the<Holder>().kept, stale);
}

struct Sensor {
    Body body{.trigger = true};
    int leaves = 0;
    void on_leave(World& /*w*/, Touch t) { leaves += t.get<Wall>() != nullptr ? 1 : 0; }
};

TEST(Saves, AnEntityRemovedJustBeforeStillSendsItsLeave) {
    Playtest game(make_game<Sensor, Wall>());
    const Ref wall = game.world().spawn<Wall>();
    game.step();
    game.world().remove(wall);
    Playtest loaded(make_game<Sensor, Wall>());
    carry_over(game, loaded);
    EXPECT_EQ(loaded.hash(), game.hash());
    loaded.step();
    EXPECT_EQ(loaded.the<Sensor>().leaves, 1);
}

struct Padded {
    std::uint8_t small = 1;
    std::uint32_t large = 2;
};

TEST(Saves, HoldNoPadding) {
    const auto saved_over = [](int filler) {
        Playtest game(make_game<Padded>());
        std::memset(static_cast<void*>(&game.the<Padded>()), filler, sizeof(Padded));
        game.the<Padded>().small = 1;
        game.the<Padded>().large = 2;
        return payload_of(game);
    };
    EXPECT_EQ(saved_over(0x00), saved_over(0xaa));
}

struct Tree {
    std::vector<Tree> branches;
};

/// Has each of the engine's own structs, and uses them all on every tick and frame.
struct Everything {
    Tilemap map{.source = "quarters.png", .layers = {{.tiles = TileGrid({40, 3}, {-2, 0})}}};
    Body body{.pos = {24, 8}};
    Platformer legs{};
    FirstPerson walker{};
    Sprite sprite{"dots.aseprite"};
    Sprite sheet{"quarters.png", 2, 2, {.count = 4}};
    Camera camera{};
    Menu menu{};
    FlowField flow{};
    Tween<Vec2> tween{};
    Tree tree{{Tree{}}};
    std::array<Empty, 2> nothing{};
    std::optional<std::string> word = "word";
    double far = std::numeric_limits<double>::infinity();
    Ref self{};

    void start(World& w) {
        self = w.ref(*this);
        map.layers[0].tiles.fill({0, 2}, {4, 1}, {1, TileShape::solid});
        flow.build(map.layers[0], {40, 8}, 1);
        tween.go(w, {9, 9}, 1);
    }
    void update(World& w) {
        legs.move(w, body, flow.way(map.layers[0], body.pos).x, Button{});
        walker.move(w, body, {.turn = 1});
        camera.follow(w, body.pos + tween.value(w));
        menu.choose(w, {"One", "Two"});
    }
    void draw(Canvas& c) const {
        c.camera(camera);
        c.tilemap(map);
        c.sprite(sprite, body.pos);
        c.sprite(sheet, body.pos);
        menu.draw(c);
    }
};

struct Crate {
    Body3 body{.trigger = true};
    void update(World& w) { w.move(body); }
    void on_leave(World& /*w*/, Touch t) { body.vel = t.theirs3->vel; }
};

class Crowded : public testing::Test {
protected:
    Crowded() {
        World& w = world();
        w.remove(w.spawn<Wall>());
        w.spawn(Sensor{{.pos = {24, 20}, .trigger = true}});
        w.spawn<Crate>();
        w.spawn(Crate{{.vel = {9, 0, 0}}});
        for (int tick = 0; tick < 3; ++tick) session.tick();
    }

    World& world() { return session.simulation().world(); }
    std::uint64_t hash() const { return hash_state(session.simulation().state()); }
    void load(BytesView file) { session.timeline().load(file); }

    /// A save of this world in which one value has been replaced, as an editor of saves would.
    template <class T> Bytes forged(T& field, const T& stand_in, const T& wild) {
        const T usual = std::exchange(field, stand_in);
        Bytes contents(unsealed(save_file, session.save("save")));
        field = usual;
        const auto bytes = [](const T& value) {
            return BytesView(reinterpret_cast<const char*>(&value), sizeof value);
        };
        return sealed(save_file,
                      contents.replace(contents.find(bytes(stand_in)), sizeof(T), bytes(wild)));
    }

    /// Does with a file all that the tool or a game would.
    void use(const Bytes& file) {
        const SaveFile save(file);
        state_json(save.layout, save.frozen);
        Session fresh(game, program_pack(), {.start = start_from(file, game)});
        for (int tick = 0; tick < 3; ++tick) fresh.tick();
        DrawList list;
        fresh.stage().record(list, {48, 48}, 0.5f);
        ++survived;
    }

    int survived = 0;
    GameDefinition game = make_game<Everything, Sensor, Crate, Wall>({.size = {48, 48}});
    Session session{game, program_pack(), {}};
};

TEST_F(Crowded, EveryKindOfFieldComesBack) {
    Session other(game, program_pack(), {});
    other.simulation().world().first<Everything>()->word.reset();
    other.timeline().load(session.save("save"));
    EXPECT_EQ(first_difference(other.simulation().state(), session.simulation().state()), "");
    EXPECT_EQ(hash_state(other.simulation().state()), hash());
    EXPECT_EQ(other.save("save"), session.save("save"));
}

TEST_F(Crowded, EveryTruncationAndEveryChangedByteIsRefusedWithTheWorldUntouched) {
    const Bytes file = session.save("save");
    session.tick();
    const std::uint64_t before = hash();
    for (std::size_t at = 0; at < file.size(); ++at) {
        ASSERT_TRUE(refuses([&] { load(file.substr(0, at)); }, "cut short")) << at;
        Bytes changed = file;
        changed[at] ^= 4;
        ASSERT_THROW(load(changed), Error) << at;
    }
    EXPECT_EQ(hash(), before);
}

TEST_F(Crowded, ForeignAndNewerFilesAreRefusedByName) {
    EXPECT_TRUE(refuses([&] { load("\x89PNG and so on"); }, "not a Retick save"));
    EXPECT_TRUE(refuses([&] { load(sealed(replay_file, "")); }, "it is a replay, not a save"));
    EXPECT_TRUE(refuses([&] { load(payload_of(Playtest(melee::game()))); },
                        "a save of \"Melee\", not of \"Retick\""));
    Bytes newer = session.save("save");
    newer[8] = 2;
    EXPECT_TRUE(refuses([&] { load(newer); }, "format version 2, and this build reads 1"));
}

TEST_F(Crowded, AWellFormedFileWithImpossibleContentsIsRefused) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Everything& all = *world().first<Everything>();
    const std::uint64_t before = hash();
    const auto refused = [&](const Bytes& file, std::string_view why) {
        return refuses([&] { load(file); }, why);
    };
    EXPECT_TRUE(refused(forged(all.body.pos.y, 77.25f, nan), "Everything.body.pos[1] is NaN"));
    EXPECT_TRUE(refused(forged(all.legs.speed, 77.25f, nan), "Everything.legs.speed is NaN"));
    EXPECT_TRUE(refused(forged(all.body.pos.x, 77.25f, 1e9f), "out of range"));
    EXPECT_TRUE(refused(forged(all.body.size.x, 77.25f, -1.0f), "no body can be"));
    EXPECT_TRUE(refused(forged(all.body.vel.x, 77.25f, 1e30f), "cross the world"));
    EXPECT_TRUE(refused(forged(all.map.layers[0].cell.x, 77.25f, 0.0f), "layers[0].cell is"));
    EXPECT_TRUE(refused(forged(all.sheet.columns, 7777, 0), "sheet has 0 columns"));
    EXPECT_TRUE(refused(forged(all.flow.corner.x, 7777, 0x7fffffff), "Everything.flow has"));
    for (const Ref wild : {Ref{999, 1}, Ref{0, 3}, Ref{0, 2}})
        EXPECT_TRUE(refused(forged(all.self, Ref{7777, 0}, wild), "self is a handle"));
    EXPECT_EQ(hash(), before);
}

TEST_F(Crowded, AWorldThatCouldNotBeLoadedIsNotSaved) {
    world().first<Crate>()->body.pos.z = 1e9f;
    EXPECT_TRUE(refuses([&] { session.save("x"); }, "x: not saved, because Crate.body.pos is"));
    world().first<Crate>()->body.pos.z = 0;
    Tree* tip = &world().first<Everything>()->tree;
    for (int depth = 0; depth < 150; ++depth) tip = &tip->branches.emplace_back();
    EXPECT_TRUE(refuses([&] { session.save("x"); }, "nest deeper than the limit of 200"));
}

TEST(Saves, SlotsThatNoStoreCouldHaveAreRefused) {
    const GameDefinition game = make_game<Empty>();
    const std::vector<Arrangement> wrong{{{1}, {}, {{1}}},         {{1}, {}, {{0, 0}}},
                                         {{1, 2}, {}, {{0}}},      {{1, 1}, {1}, {{0}}},
                                         {{1, 2}, {1, 1}, {{0}}},  {{0}, {}, {{0}}},
                                         {{0xffffffff}, {}, {{0}}}};
    for (const Arrangement& arrangement : wrong)
        EXPECT_TRUE(refuses([&] { Store(game.kinds).arrange(arrangement); }, "do not agree"));
    Store store(game.kinds);
    store.arrange({{4, 1, 0xfffffffe, 2}, {3, 0}, {{1}}});
    EXPECT_EQ(store.add(0).ref, (Ref{3, 3}));
    EXPECT_EQ(store.add(0).ref, (Ref{0, 5}));
    EXPECT_EQ(store.add(0).ref, (Ref{4, 1})); // The retired slot is never used again.
}

TEST(Saves, ASmallFileCannotAskForMuchMemory) {
    ByteWriter out;
    out.varint(0);
    out.varint(1000);
    for (int grid = 0; grid < 1000; ++grid) {
        out.fixed(std::array<Int2, 2>{{{0, 0}, {32768, 32768}}});
        out.varint(0);
    }
    ByteReader in(out.bytes());
    EXPECT_TRUE(refuses([&] { Tables::read(in); }, "more memory than the limit"));
}

TEST_F(Crowded, DamageBehindAValidChecksumIsRefusedOrHarmless) {
    const int refused =
        fuzz_sealed(save_file, session.save("save"), [&](const Bytes& bytes) { use(bytes); }, 3000);
    EXPECT_GT(refused, 0);
    EXPECT_GT(survived, 0);
}

TEST_F(Crowded, AnExtremeNumberAnywhereAmongTheValuesIsRefusedOrHarmless) {
    const Bytes file = session.save("save");
    const Bytes contents(unsealed(save_file, file));
    std::size_t values = 0;
    const SaveFile save(file);
    for (const Bytes& section : save.frozen.sections) values += section.size() + 2;
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    int refused = 0;
    for (std::size_t at = contents.size() - values; at + 4 <= contents.size(); ++at) {
        for (const std::uint32_t wild : {0u, 1u, 0x7fffffffu, 0x80000000u, 0xffffffffu, 0x7f800000u,
                                         bits(3e38f), bits(-1e12f), bits(250000)}) {
            Bytes changed = contents;
            std::memcpy(changed.data() + at, &wild, sizeof wild);
            try {
                use(sealed(save_file, changed));
            } catch (const Error&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 0);
    EXPECT_GT(survived, 0);
}

} // namespace
} // namespace retick::detail
