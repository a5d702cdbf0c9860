// Slots and lasting data.
#include "saves.hpp"

#include "history/save.hpp"
#include "host/desktop/desktop_system.hpp"
#include "host/session.hpp"

namespace retick::detail {
namespace {

struct Controls {
    Button save{Key::s};
    Button load{Key::l};
    Button erase{Key::e};
    Button finish{Key::f};
};

struct Best {
    int score = 0;
    std::vector<std::string> unlocks{};
};

struct Counter {
    int count = 0;
    int best = 0;
    bool offered = false;

    void start(World& w) { best = w.recall<Best>("best").score; }
    void update(World& w) {
        const auto& in = w.input<Controls>();
        ++count;
        offered = w.has_save("Slot 1");
        if (in.save.pressed) w.save("Slot 1");
        if (in.load.pressed) w.load("Slot 1");
        if (in.erase.pressed) w.erase_save("Slot 1");
        if (!in.finish.pressed) return;
        w.remember("best", Best{best + count});
        w.reset();
    }
};

class Stored : public testing::Test {
protected:
    Playtest start(bool check = false) const {
        return Playtest(game, {.check = check, .folder = folder.path()});
    }

    static int play(Playtest& run, std::string_view script, int ticks) {
        run.script(script);
        run.step(ticks);
        return run.the<Counter>().count;
    }

    static constexpr const char* slot = "%53lot%201.save";
    GameDefinition game = make_game<Counter>({.controls = Controls{}});
    Scratch folder;
};

TEST_F(Stored, ASlotHoldsTheWorldAsItsTickEndedAndSurvivesARestart) {
    Playtest first = start();
    EXPECT_EQ(play(first, "9 s\n20 l", 23), 12);
    Playtest second = start();
    EXPECT_EQ(play(second, "0 l", 1), 10);
    EXPECT_TRUE(second.log().empty());
    play(second, "0 e", 2);
    EXPECT_FALSE(second.the<Counter>().offered);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Stored, WithNoFolderNothingOutlivesTheRun) {
    Playtest first(game);
    EXPECT_EQ(play(first, "9 s\n20 l", 21), 10);
    Playtest second(game);
    EXPECT_EQ(play(second, "4 l", 5), 5);
    EXPECT_TRUE(mentions(second.log(), "there is no save to load"));
}

TEST_F(Stored, LastingDataIsSeenByTheVeryResetThatFollowsAndOutlivesLoadsAndRestarts) {
    Playtest first = start(true);
    play(first, "1 s\n6 f", 7);
    EXPECT_EQ(first.the<Counter>().best, 7);
    play(first, "0 l", 1);
    EXPECT_EQ(first.world().recall<Best>("best").score, 7);
    Playtest second = start();
    EXPECT_EQ(second.the<Counter>().best, 7);
    second.world().forget("best");
    second.step();
    EXPECT_EQ(start().the<Counter>().best, 0);
}

TEST_F(Stored, LastingDataFollowsAChangeOfItsType) {
    struct Richer {
        float time = 9;
        std::int64_t score = 0;
    };
    Playtest run = start();
    run.world().remember("best", Best{4, {"hat"}});
    run.world().remember("hero", run.world().ref(run.the<Counter>()));
    run.step();
    EXPECT_EQ(run.world().recall<Best>("best").unlocks.at(0), "hat");
    EXPECT_EQ(run.world().recall("best", 33), 33);
    EXPECT_EQ(run.world().recall<Ref>("hero"), Ref{}); // It would mean nothing in another world.
    EXPECT_EQ(start().world().recall<Richer>("best").score, 4);
    EXPECT_EQ(start().world().recall<Richer>("best").time, 9);
}

TEST_F(Stored, AnyNameIsOneFileInTheFolderAndAnImpossibleOneIsRefused) {
    Playtest run = start();
    for (const char* name : {"../up", "a", "A", "é/\n"}) run.world().remember(name, 1);
    run.step();
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 4);
    EXPECT_TRUE(refuses([&] { run.world().save(""); }, "from 1 to 64 bytes"));
    EXPECT_TRUE(refuses([&] { run.world().recall<int>(std::string(65, 'a')); }, "1 to 64 bytes"));
    EXPECT_TRUE(refuses([&] { run.world().remember("x", sqrt(-1.0f)); }, "the value is NaN"));
}

TEST_F(Stored, AFileThatIsRefusedIsNamedAndKeptEvenWhenItIsReplaced) {
    folder.write(slot, "\x1f\x8b and no more");
    folder.write("best.data", "RTKDATA\nfrom the future");
    Playtest run = start();
    EXPECT_TRUE(mentions(run.log(), "best.data: it has format version"));
    EXPECT_EQ(play(run, "1 l", 2), 2);
    EXPECT_TRUE(mentions(run.log(), ".save: its compressed data is damaged"));
    EXPECT_FALSE(run.the<Counter>().offered);
    EXPECT_EQ(folder.read(slot), "\x1f\x8b and no more");

    play(run, "0 s\n1 f", 2);
    EXPECT_EQ(folder.read(join(slot, ".old")), "\x1f\x8b and no more");
    EXPECT_EQ(folder.read("best.data.old"), "RTKDATA\nfrom the future");
    EXPECT_EQ(start().the<Counter>().best, 4);
}

TEST_F(Stored, AFailedWriteIsReportedAndChangesNoTick) {
    Playtest run = start();
    std::filesystem::remove_all(folder.path());
    EXPECT_EQ(play(run, "9 s\n20 l", 23), 12);
    EXPECT_TRUE(mentions(run.log(), ".save: cannot write it"));
}

TEST_F(Stored, ARecordingHoldsWhatItsRunFoundAndReplaysWithoutTheFiles) {
    Playtest earlier = start();
    play(earlier, "4 f\n34 s", 35);

    DesktopSystem system("unused");
    system.use_folder(folder.path());
    const Pack pack;
    Plan plan{.storage = &system, .record = Recording::with_hashes};
    plan.script.add("10 l\n20 s\n30 f\n40 l\n50 e", "script");
    Session live(game, pack, std::move(plan));
    while (live.ticks() < 120) live.tick();

    Session replay(game, pack, {.replay = ReplayReader(live.recording()->encode(), game)});
    while (!replay.over()) replay.tick();
    const Counter& end = *replay.simulation().world().first<Counter>();
    EXPECT_EQ(end.count, 30 + 10 + 79);
    EXPECT_EQ(end.best, 5);
    EXPECT_EQ(replay.replay()->divergence(), "");
}

TEST_F(Stored, ASaveOfAnAutomatedRunCarriesItsFiles) {
    Playtest first(game);
    play(first, "4 f\n9 s", 20);
    const Pack pack;
    Session second(game, pack, {.start = start_from(payload_of(first), game)});
    EXPECT_EQ(second.simulation().world().recall<Best>("best").score, 5);
    EXPECT_TRUE(second.simulation().world().has_save("Slot 1"));
}

TEST_F(Stored, DamagedLastingDataIsRefusedOrHarmless) {
    const Pack pack;
    const Simulation simulation(game, pack, {});
    Best best{4, {"hat", "boots"}};
    auto* value = reinterpret_cast<std::byte*>(&best);
    const int refused = fuzz_sealed(
        data_file, encode_data(type_of<Best>(), value, simulation),
        [&](const Bytes& bytes) { load_data(bytes, type_of<Best>(), value, simulation); }, 3000);
    EXPECT_GT(refused, 0);
}

} // namespace
} // namespace retick::detail
