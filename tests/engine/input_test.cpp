#include "support.hpp"

#include "host/script.hpp"

namespace retick {
namespace {

struct Controls {
    Axis walk{Key::left, Key::right, Pad::left_x};
    Stick aim{Key::a, Key::d, Key::w, Key::s, Pad::right_x, Pad::right_y};
    Button jump{Key::space, Key::left_shift, Pad::south, Pad::right_trigger};
    Button odd{Key::minus, Key::equals, Key::keypad_plus, Mouse::right};
};

struct Counter {
    int presses = 0;
    int releases = 0;
    int held = 0;
    int odd = 0;
    std::string name{};

    void update(World& w) {
        const auto& in = w.input<Controls>();
        presses += in.jump.pressed ? 1 : 0;
        releases += in.jump.released ? 1 : 0;
        held += in.jump.down ? 1 : 0;
        odd += in.odd.pressed ? 1 : 0;
        w.type_into(name, 5);
    }
};

class Input : public testing::Test {
protected:
    const Controls& read(int player = 0) {
        game.step();
        return game.world().input<Controls>(player);
    }

    Playtest game{make_game<Counter>(
        {.controls = {Controls{}, Controls{.walk = {Key::j, Key::l}, .jump = {}}}})};
    Counter& counter = game.the<Counter>();
};

TEST_F(Input, ATapBetweenTicksIsSeenByExactlyOne) {
    game.tap(Key::space);
    game.step(3);
    EXPECT_EQ(std::tuple(counter.presses, counter.held, counter.releases), std::tuple(1, 1, 1));
}

TEST_F(Input, TwoTapsBetweenTicksAreTwoPresses) {
    game.tap(Key::space);
    game.tap(Key::space);
    game.step(4);
    EXPECT_EQ(counter.presses, 2);
}

TEST_F(Input, ATriggerIsAButtonFromHalfWay) {
    game.tilt(Pad::right_trigger, 0.4f);
    EXPECT_FALSE(read().jump.down);
    game.tilt(Pad::right_trigger, 0.6f);
    EXPECT_TRUE(read().jump.pressed);
    game.tilt(Pad::right_trigger, 0.9f);
    EXPECT_FALSE(read().jump.pressed);
}

TEST_F(Input, OppositeKeysCancelAndDiagonalsAreNoFaster) {
    game.script("0 +left\n0 +right\n0 +d\n0 +w");
    const Controls& in = read();
    EXPECT_EQ(in.walk.value, 0);
    EXPECT_LT(distance(in.aim, Vec2{1, -1} / sqrt(2.0f)), 1e-6f);
}

TEST_F(Input, TheDeadZoneIsRound) {
    const auto aim = [&](float x, float y) {
        game.tilt(Pad::right_x, x);
        game.tilt(Pad::right_y, y);
        return read().aim.value;
    };
    EXPECT_EQ(aim(0.1f, 0.1f), Vec2{});
    EXPECT_NEAR(90 - angle_of(aim(0.15f, 0.9f)) * 180 / pi, 9.46, 0.01);
    EXPECT_NEAR(length(aim(1, 1)), 1, 1e-4);
    EXPECT_NEAR(aim(0.6f, 0).x, 0.5, 1e-4);
}

TEST_F(Input, EachPlayerHasOwnKeysAndOwnGamepad) {
    game.hold(Key::l);
    game.hold(Key::space);
    EXPECT_EQ(read(0).walk.value, 0);
    EXPECT_EQ(read(1).walk.value, 1);
    EXPECT_FALSE(read(2).jump.down);
    EXPECT_FALSE(game.world().playing(3));
    game.hold(Pad::south, 3);
    EXPECT_TRUE(read(3).jump.pressed);
    EXPECT_TRUE(game.world().playing(3));
}

TEST_F(Input, TypingKeepsCharactersWholeAndWithinTheLimit) {
    game.type("né\bïvetés");
    game.step();
    EXPECT_EQ(counter.name, "nïvet");
}

TEST_F(Input, TheBackspaceKeyDeletesAndKeysHaveTheirNamesInCodeToo) {
    game.script("0 type Bob\n1 backspace\n2 left_shift\n3 digit_1\n3 enter\n3 page_up");
    game.step(5);
    EXPECT_EQ(counter.name, "Bo");
    EXPECT_EQ(counter.presses, 1);
}

TEST_F(Input, ThePointerKnowsWhenItIsOffTheScreen) {
    game.point({10.5f, 20});
    game.step();
    EXPECT_EQ(game.world().pointer().pos, Vec2(10.5f, 20));
    EXPECT_TRUE(game.world().pointer().inside);
    game.point({-1, 20});
    game.step();
    EXPECT_FALSE(game.world().pointer().inside);
}

TEST_F(Input, MistakesAreNamed) {
    struct Other {};
    EXPECT_TRUE(refuses([&] { game.world().input<Other>(); }, "add `.controls = Controls{}`"));
    EXPECT_TRUE(refuses([&] { read(8); }, "there is no player 8"));
    EXPECT_TRUE(refuses([] { return Settings{.controls = Controls{.walk = {Key::a}}}; },
                        "walk is bound wrongly: an Axis takes keys in pairs"));
}

TEST_F(Input, AScriptActsOnTheTickItNames) {
    game.script("2 +space\n4 -space");
    game.step(2);
    EXPECT_EQ(counter.held, 0);
    game.step(9);
    EXPECT_EQ(counter.held, 2);
}

TEST_F(Input, AScriptReadsAsPeopleTypeAndSaveIt) {
    game.script("\xef\xbb\xbf# jump\r\n\r\n  9\t-Left  Shift  # up\r\n 0 + LEFT SHIFT\r20 -\n22 "
                "=\n24 +=\n25 -=\n"
                "26 keypad +\n28 mouse right\n30 +-\n31 --");
    game.step(40);
    EXPECT_EQ(counter.held, 9);
    EXPECT_EQ(counter.odd, 6);
}

TEST_F(Input, ABadScriptNamesItsLineAndItsFault) {
    const auto bad = [&](std::string_view text, std::string_view message) {
        return refuses([&] { game.script(text); }, message);
    };
    EXPECT_TRUE(bad("0 space\r\n\r\n5 +rihgt",
                    "script:3: no key or button is named \"rihgt\" (did you mean \"right\"?)"));
    EXPECT_TRUE(bad("space", "script:1: expected a tick from 0"));
    EXPECT_TRUE(bad("-1 space", "expected a tick from 0"));
    EXPECT_TRUE(bad("99999999999999999999 space", "expected a tick from 0"));
    EXPECT_TRUE(bad("7", "expected a key after the tick"));
    EXPECT_TRUE(bad("7 point 1 nan", "expected two numbers"));
    EXPECT_TRUE(bad("7 pad9 south", "a gamepad from 0 to 3"));
    EXPECT_TRUE(bad({"0\0 \0a\0", 6}, "UTF-16"));
    game.step();
    EXPECT_EQ(counter.presses, 0);
}

TEST_F(Input, ADamagedScriptIsRefusedOrHarmless) {
    const int refused =
        fuzz("0 +right\n1 pad2 left x = 0.5 # c\n2 point 1 2\n3 type é\n4 keypad -\n",
             [&](const std::string& text) {
                 game.script(text);
                 game.step(5);
             });
    EXPECT_GT(refused, 0);
}

} // namespace
} // namespace retick
