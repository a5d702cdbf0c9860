#include "saves.hpp"

namespace retick {
namespace {

struct Controls {
    Button run{Key::right};
    Button pause{Key::p};
    Button finish{Key::f};
    Button retry{Key::x};
    Button rewind{Key::r};
};

struct Runner {
    int distance = 0;
    int stride = 0; // It comes from lasting data, which has changed by the time a ghost runs.

    void start(World& w) {
        stride = w.recall("stride", 1);
        w.race("best");
    }
    void update(World& w) {
        const auto& in = w.input<Controls>();
        if (in.pause.pressed) w.pause(!w.paused());
        if (in.run.down && !w.paused()) distance += w.recall("stride", 1);
        if (in.finish.pressed) {
            w.keep_ghost();
            w.remember("stride", stride * 10);
        }
        if (in.finish.pressed || in.retry.pressed) w.reset();
    }
    void draw(Canvas& c) const {
        if (const World* ghost = c.ghost())
            c.rect({static_cast<float>(ghost->first<Runner>()->distance), 0, 1, 1}, Color::white);
    }
};

class Ghosts : public testing::Test {
protected:
    Playtest start() const { return Playtest(game, {.folder = folder.path()}); }

    static int ghost_after(Playtest& run, std::string_view script, int ticks) {
        run.script(script);
        run.step(ticks);
        return run.ghost() != nullptr ? run.ghost()->first<Runner>()->distance : -1;
    }

    void keep(std::string_view script, int ticks) const {
        Playtest run = start();
        ghost_after(run, script, ticks);
    }

    GameDefinition game = make_game<Runner>({.controls = Controls{}, .rewind = &Controls::rewind});
    Scratch folder;
};

TEST_F(Ghosts, AKeptRunIsRacedFromTheNextStartAndStaysWhereItEnded) {
    Playtest run(game);
    EXPECT_EQ(ghost_after(run, "10 +right\n30 -right\n40 f", 40), -1);
    EXPECT_EQ(ghost_after(run, "", 1), 0);
    EXPECT_EQ(ghost_after(run, "", 15), 5);
    EXPECT_EQ(run.draw().rgb(5, 0), 0xffffff);
    EXPECT_EQ(ghost_after(run, "", 100), 20);
    EXPECT_EQ(ghost_after(run, "0 x", 13), 2);
    EXPECT_EQ(Playtest(game).ghost(), nullptr);
}

TEST_F(Ghosts, OneSurvivesARestartAndChangesNoHash) {
    keep("0 +right\n40 f", 41);
    Playtest haunted = start();
    std::filesystem::remove(folder.path("best.ghost"));
    Playtest alone = start();
    EXPECT_EQ(ghost_after(haunted, "3 +right", 25), 25);
    EXPECT_EQ(ghost_after(alone, "3 +right", 25), -1);
    EXPECT_EQ(haunted.hash(), alone.hash());
}

TEST_F(Ghosts, PausesOnEitherSideCostNoTime) {
    keep("0 +right\n10 p\n200 p\n250 f", 251);
    Playtest run = start();
    EXPECT_EQ(ghost_after(run, "20 p", 100), 20);
    EXPECT_EQ(ghost_after(run, "0 p", 10), 30);
}

TEST_F(Ghosts, OneGoesBackWithTheWorldAndLeavesOutWhatItsOwnRunUndid) {
    keep("0 +right\n100 -right\n120 +r\n170 -r\n200 +right\n210 f", 211);
    Playtest run = start();
    EXPECT_EQ(ghost_after(run, "", 100), 70);
    EXPECT_EQ(ghost_after(run, "", 50), 80);
    EXPECT_EQ(ghost_after(run, "0 +r", 45), 75);
    EXPECT_EQ(ghost_after(run, "", 70), 35);
    EXPECT_EQ(ghost_after(run, "0 -r", 5), 40);
}

TEST_F(Ghosts, ADamagedOneIsNamedAndTheRaceGoesOn) {
    folder.write("best.ghost", "RTKPLAY\n");
    Playtest run = start();
    EXPECT_TRUE(mentions(run.log(), "best.ghost: it is cut short"));
    EXPECT_EQ(ghost_after(run, "0 +right\n9 f", 15), 5);
}

} // namespace
} // namespace retick
