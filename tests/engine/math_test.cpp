#include "support.hpp"

#include <retick/detail/random.hpp>

#include <bit>
#include <cmath>

namespace retick {
namespace {

/// How many floats lie between a result and the C library's, which is computed in doubles.
int steps_apart(float ours, double reference) {
    return abs(std::bit_cast<int>(ours) - std::bit_cast<int>(static_cast<float>(reference)));
}

TEST(Math, IsWithinOneStepOfTheCLibrary) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> spread(-1, 1);
    for (int round = 0; round < 100000; ++round) {
        const float x = spread(random) * (round % 2 == 0 ? 7.0f : 10000.0f);
        const float y = spread(random) * 80;
        ASSERT_LE(steps_apart(sin(x), std::sin(double{x})), 1) << x;
        ASSERT_LE(steps_apart(cos(x), std::cos(double{x})), 1) << x;
        ASSERT_LE(steps_apart(tan(x), std::tan(double{x})), 1) << x;
        ASSERT_LE(steps_apart(atan2(y, x), std::atan2(double{y}, double{x})), 1) << x;
        ASSERT_LE(steps_apart(exp(y), std::exp(double{y})), 1) << y;
        ASSERT_LE(steps_apart(log(abs(x)), std::log(double{abs(x)})), 1) << x;
        ASSERT_LE(steps_apart(pow(abs(x), y / 10), std::pow(double{abs(x)}, double{y / 10})), 1)
            << x;
    }
}

TEST(Math, SpecialCasesHaveTheirUsualValues) {
    EXPECT_EQ(sin(0.0f), 0);
    EXPECT_EQ(cos(0.0f), 1);
    EXPECT_EQ(atan2(0.0f, 0.0f), 0);
    EXPECT_EQ(atan2(0.0f, -1.0f), pi);
    EXPECT_EQ(atan2(-INFINITY, 1.0f), -pi / 2);
    EXPECT_EQ(pow(10.0f, 3.0f), 1000);
    EXPECT_EQ(pow(-2.0f, 3.0f), -8);
    EXPECT_EQ(pow(0.0f, 0.5f), 0);
    EXPECT_EQ(exp(-1000.0f), 0);
    EXPECT_EQ(exp(1000.0f), INFINITY);
    EXPECT_EQ(log(0.0f), -INFINITY);
    EXPECT_TRUE(std::isnan(pow(-2.0f, 0.5f)));
    EXPECT_TRUE(std::isnan(sin(INFINITY)));
    EXPECT_LE(abs(sin(3e38f)), 1);
}

TEST(Math, ToIntRoundsDownAndSaturates) {
    EXPECT_EQ(to_int(-0.5f), -1);
    EXPECT_EQ(to_int(-1), -1);
    EXPECT_EQ(to_int(2.9f), 2);
    EXPECT_EQ(to_int(1e20f), std::numeric_limits<int>::max());
    EXPECT_EQ(to_int(-1e20f), std::numeric_limits<int>::min());
    EXPECT_EQ(to_int(NAN), 0);
}

TEST(Math, VectorsTurnClockwiseOnScreen) {
    EXPECT_LT(distance(rotate({1, 0}, pi / 2), {0, 1}), 1e-6f);
    EXPECT_EQ(angle_of({0, 2}), pi / 2);
    EXPECT_EQ(normalize({3, 4}), Vec2(0.6f, 0.8f));
    EXPECT_EQ(normalize(Vec2{}), Vec2{});
    EXPECT_EQ(approach(1, 2, 5), 2);
    EXPECT_EQ(approach(1, -9, 5), -4);
}

TEST(Math, JoinWritesNumbersAsPeopleDo) {
    EXPECT_EQ(join("a", 1, ' ', -2L, " ", 0.1f, " ", 100000.0f, " ", true, Vec2{1, 2.5f}),
              "a1 -2 0.1 100000 true(1, 2.5)");
}

TEST(Random, MatchesSplitMix64sPublishedOutput) {
    detail::Random random{1234567};
    EXPECT_EQ(random.next(), 6457827717110365317u);
    EXPECT_EQ(random.next(), 3203168211198807973u);
}

TEST(Random, CoversItsRangeEvenly) {
    Playtest game(make_game<Empty>());
    World& w = game.world();
    std::array<int, 5> counts{};
    for (int round = 0; round < 50000; ++round) {
        ++counts.at(static_cast<std::size_t>(w.random_int(-2, 2)) + 2);
        ASSERT_TRUE(Rect(1, 2, 3, 4).contains(w.random_point({1, 2, 3, 4})));
        ASSERT_NEAR(length(w.random_direction()), 1, 1e-6);
    }
    for (const int count : counts) EXPECT_NEAR(count, 10000, 400); // Over four deviations.
    EXPECT_TRUE(refuses([&] { w.random_int(1, 0); }, "nothing to choose"));
}

} // namespace
} // namespace retick
