// Saves, crash replays and `retick diff`, through the built programs.
#include "programs.hpp"
#include "saves.hpp"

#include <csignal>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace retick {
namespace {

using Words = std::vector<std::string>;

class Programs : public testing::Test {
protected:
    Outcome headless(const std::string& game, Words flags) const {
        return run_headless(game, std::move(flags), folder);
    }

    Outcome diff(const std::string& first, const std::string& second) const {
        return run_program("retick", {"diff", first, second}, folder.path());
    }

    Scratch folder;
};

/// Random taps, on the ticks from `first` up to `end`, counted from `first`.
std::string taps(int first, int end) {
    constexpr std::array keys{"left", "right", "right", "up", "w", "s", "space", "f5", "f9"};
    std::mt19937 random(1);
    std::string script;
    for (int tick = 0; tick < end; tick += 3) {
        const char* key = keys[random() % keys.size()];
        if (tick >= first) script += join(tick - first, " ", key, "\n");
    }
    return script;
}

TEST_F(Programs, EveryGameGoesOnFromASaveInANewProcessToTheHashOfTheUnbrokenRun) {
    std::vector<Words> runs{{"platformer", "--level", "room"},
                            {"platformer", "--level", "2"},
                            {"dungeon", "--painted"},
                            {"melee"}};
    for (const auto& example : std::filesystem::directory_iterator(SOURCE_FOLDER "/examples"))
        if (example.is_directory()) runs.push_back({example.path().filename().string()});
    std::ranges::sort(runs);
    constexpr int length = 900;
    std::mt19937 random(1);
    folder.write("whole.txt", taps(0, length));
    for (const Words& run : runs) {
        const auto from_start = [&](Words flags) {
            flags.insert(flags.end(), run.begin() + 1, run.end());
            flags.insert(flags.end(), {"--seed", "5", "--script", "whole.txt"});
            return headless(run[0], flags);
        };
        const int pause = 3 * static_cast<int>(random() % (length / 3)); // No key is down then.
        folder.write("rest.txt", taps(pause, length));
        EXPECT_EQ(from_start({"--ticks", join(pause), "--save", "save"}).error, "");
        const Outcome rest = headless(run[0], {"--load", "save", "--script", "rest.txt", "--ticks",
                                               join(length - pause), "--hash", "--record", "run"});
        EXPECT_EQ(rest.error, "");
        EXPECT_EQ(rest.out, from_start({"--ticks", join(length), "--hash"}).out) << run[0];
        EXPECT_EQ(rest.out, headless(run[0], {"--replay", "run", "--hash"}).out) << run[0];
    }
    EXPECT_FALSE(std::filesystem::exists(folder.path("own")));
}

TEST_F(Programs, ABadSaveIsRefusedByNameAndNoFileIsTouched) {
    headless("pong", {"--ticks", "5", "--save", "good", "--record", "run"});
    const std::string good = folder.read("good");
    const auto refusal = [&](const std::string& game, const std::string& bytes) {
        folder.write("bad", bytes);
        Outcome outcome = headless(game, {"--load", "bad", "--save", "bad", "--ticks", "1"});
        EXPECT_EQ(folder.read("bad"), bytes);
        return outcome;
    };
    EXPECT_TRUE(failed_with(refusal("dungeon", good), "bad: it is a save of \"Pong\", not of"));
    EXPECT_TRUE(failed_with(refusal("pong", good.substr(0, 99)), "bad: its compressed data is"));
    EXPECT_TRUE(failed_with(refusal("pong", good + "x"), "bad: it is damaged"));
    EXPECT_TRUE(failed_with(refusal("pong", ""), "bad: it is cut short"));
    EXPECT_TRUE(
        failed_with(refusal("pong", folder.read("run")), "bad: it is a replay, not a save"));
    std::string changed = good;
    changed[5] ^= 1; // In the gzip header's time stamp.
    EXPECT_TRUE(failed_with(refusal("pong", changed), "bad: its compressed data is damaged"));
}

TEST_F(Programs, AFullDiskKeepsThePreviousSave) {
    folder.write("save", "previous");
    const Outcome outcome =
        run_program("/bin/sh",
                    {"-c", "ulimit -f 2 && exec \"$0\" --headless --ticks 1 --save save",
                     PROGRAM_FOLDER "/dungeon"},
                    folder.path());
    EXPECT_TRUE(failed_with(outcome, "save: cannot write it"));
    EXPECT_EQ(folder.read("save"), "previous");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

struct Hoard {
    std::vector<int> numbers = std::vector<int>(2000);
    void update(World& w) {
        for (int& number : numbers) number = w.random_int(0, 1 << 30);
        w.save("slot");
    }
};

TEST_F(Programs, AGameKilledAt200MomentsWhileSavingAlwaysLeavesAWholeSave) {
    const GameDefinition game = make_game<Hoard>();
    Playtest saver(game, {.folder = folder.path()});
    Playtest loader(game);
    saver.step();
    std::mt19937 random(1);
    int replaced = 0;
    for (int round = 0; round < 200; ++round) {
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0)
            while (true) saver.step();
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 10000));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        ASSERT_TRUE(loader.load(folder.path("slot.save")).empty());
        replaced += loader.world().tick() > 1 ? 1 : 0;
    }
    EXPECT_GT(replaced, 0);
}

TEST_F(Programs, ACrashLeavesAReplayThatCrashesTheSameWayAndSaysWhere) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"nan", "tick 3: Mistake.body.pos is (nan, 0)"},
        {"number", "tick 3: the game threw what is not an exception"},
        {"assert", "tick 3: crashed on an abort"},
        {"address", "tick 3: crashed on a bad address"},
        {"recursion", "tick 3: crashed on a bad address, or a full stack"}};
    for (const auto& [fault, message] : faults) {
        const Outcome crash = headless("faulty", {"--fault", fault, "--ticks", "9"});
        EXPECT_NE(crash.status, 0);
        EXPECT_NE(crash.error.find(message), std::string::npos) << crash.error;
        constexpr std::string_view lead = "use --replay '";
        const std::size_t start = crash.error.find(lead) + lead.size();
        const std::string path = crash.error.substr(start, crash.error.find('\'', start) - start);
        ASSERT_TRUE(path.starts_with(folder.path())) << crash.error;
        EXPECT_EQ(headless("faulty", {"--replay", path}).status, crash.status);
        EXPECT_EQ(headless("faulty", {"--replay", path, "--ticks", "2"}).status, 0);

        headless("faulty", {"--fault", fault, "--ticks", "9", "--record", fault});
        EXPECT_EQ(headless("faulty", {"--replay", fault}).status, crash.status);
    }
}

TEST_F(Programs, DiffNamesTheFirstTickEntityAndField) {
    folder.write("keys.txt", "20 s\n");
    headless("pong", {"--ticks", "30", "--trace", "still.trace", "--save", "still.save"});
    headless("pong", {"--ticks", "30", "--trace", "moved.trace", "--save", "moved.save", "--script",
                      "keys.txt"});
    const Outcome traces = diff("still.trace", "moved.trace");
    EXPECT_EQ(traces.status, 1);
    EXPECT_TRUE(traces.out.starts_with("tick 21: Paddle.body.pos[1] is 40, then 48.33"))
        << traces.out;
    for (const char* other : {"moved.save", "moved.trace"})
        EXPECT_TRUE(diff("still.save", other).out.starts_with("tick 30: Paddle.body.pos[1] is 40"));

    EXPECT_EQ(diff("still.trace", "still.trace").out, "no difference from tick 1 to 30\n");
    EXPECT_EQ(diff("still.trace", "still.save").out, "no difference at tick 30\n");
    EXPECT_EQ(diff("moved.save", "moved.save").status, 0);
}

TEST_F(Programs, DiffLinesUpTicksAndSeesWhatIsInNoEntity) {
    headless("faulty", {"--ticks", "10", "--trace", "short", "--save", "zero"});
    headless("faulty", {"--ticks", "10", "--seed", "1", "--trace", "seeded", "--save", "one"});
    headless("faulty", {"--ticks", "30", "--trace", "long"});
    headless("faulty", {"--ticks", "20", "--load", "zero", "--trace", "later"});
    EXPECT_EQ(diff("long", "later").out, "no difference from tick 11 to 30\n");
    EXPECT_EQ(diff("long", "short").out, "no difference from tick 1 to 10, where short ends\n");
    EXPECT_EQ(diff("short", "later").out, "they have no tick in common\n");
    EXPECT_EQ(diff("zero", "one").out, "tick 10: World.seed is 0, then 1\n");
    EXPECT_TRUE(diff("short", "seeded").out.starts_with("tick 1: the entities agree, but not"));
}

TEST_F(Programs, DiffRefusesWhatIsNeitherATraceNorASave) {
    headless("faulty", {"--ticks", "2", "--trace", "trace", "--record", "run"});
    const std::string trace = folder.read("trace");
    folder.write("torn", trace.substr(0, trace.size() - 9));
    folder.write("deep", "{\"tick\":" + std::string(100000, '['));
    folder.write("text", "hello");
    folder.write("other", R"({"tick": 1, "entities": [7]})");
    EXPECT_TRUE(failed_with(diff("trace", "other"), "other:1: it is not a line of a trace"));
    EXPECT_TRUE(failed_with(diff("trace", "torn"), "torn:2: it is not valid JSON"));
    EXPECT_TRUE(failed_with(diff("deep", "trace"), "deep:1: it is nested more than 100 deep"));
    EXPECT_TRUE(failed_with(diff("trace", "text"), "text: it is neither a trace nor a save"));
    EXPECT_TRUE(failed_with(diff("trace", "run"), "run: it is a replay"));
    EXPECT_TRUE(failed_with(diff("trace", "absent"), "absent: no such file"));
}

} // namespace
} // namespace retick
