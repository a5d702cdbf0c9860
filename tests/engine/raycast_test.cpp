#include "painting.hpp"

namespace retick {
namespace {

constexpr float cell = 16;
constexpr std::uint32_t shaded_red = 0xcc0000; // Four fifths.

/// In a plan: a red wall, a low green one, a tall blue one, then walls of patterns.
constexpr std::string_view legend = ".rgbqo#c";
constexpr std::array blocks{
    Block{},
    Block{.wall = "walls/red.png", .height = 1},
    Block{.wall = "walls/green.png", .height = 0.25f, .floor = "walls/white.png"},
    Block{.wall = "walls/blue.png", .height = 3},
    Block{.wall = "quarters.png", .height = 1},
    Block{.wall = "walls/odd.png", .height = 2},
    Block{.wall = "walls/grating.png", .height = 1},
    Block{.wall = "walls/checks.png", .height = 1}};

/// The fog is so far off that near colours stay pure.
constexpr Scenery clear_day{.blocks = blocks, .ceiling = 1, .sight = 4096};

/// Nine rows that are all the same.
TileLayer plan_of(std::string_view row) {
    TileLayer plan{.tiles = TileGrid({static_cast<int>(row.size()), 9}, {0, -4})};
    for (int x = 0; x < std::ssize(row); ++x)
        plan.tiles.fill({x, -4}, {1, 9}, {static_cast<std::uint16_t>(legend.find(row[x]))});
    return plan;
}

/// On 320x200 with this eye, one cell at a depth of one takes 160 pixels.
constexpr Eye origin{.height = cell / 2, .fov = pi / 2};

Picture seen(
    std::string_view row, const Eye& eye = origin, const Scenery& scenery = clear_day,
    const std::function<void(Canvas&)>& more = [](Canvas&) {}) {
    return painted({320, 200}, [&](Canvas& c) {
        c.raycast(plan_of(row), eye, scenery);
        more(c);
    });
}

Picture seen(std::string_view row, const std::function<void(Canvas&)>& more) {
    return seen(row, origin, clear_day, more);
}

/// The least rectangle that holds every pixel of a colour.
Rect extent(const Picture& picture, std::uint32_t rgb) {
    Int2 low = picture.size;
    Int2 high;
    for (int y = 0; y < picture.size.y; ++y)
        for (int x = 0; x < picture.size.x; ++x) {
            if (picture.rgb(x, y) != rgb) continue;
            low = {min(low.x, x), min(low.y, y)};
            high = {max(high.x, x + 1), max(high.y, y + 1)};
        }
    return high.x == 0 ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

testing::AssertionResult fills(const Picture& picture, std::uint32_t rgb, Rect area) {
    const Rect found = extent(picture, rgb);
    if (found == area && count_of(picture, rgb) == to_int(area.width * area.height))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << join(count_of(picture, rgb), " pixels from ",
                                               Vec2{found.left, found.top}, " over ", found.size());
}

TEST(Raycast, AFlatWallIsEquallyHighInEveryColumnAndItsCellsEquallyWide) {
    EXPECT_TRUE(fills(seen("....r"), red, {0, 80, 320, 40}));
    const Picture picture = seen("....q");
    for (int x = 0; x < 320; ++x) {
        ASSERT_EQ(picture.rgb(x, 99), x % 40 < 20 ? red : green) << x;
        ASSERT_EQ(picture.rgb(x, 100), x % 40 < 20 ? blue : white) << x;
    }
}

TEST(Raycast, ARayAlongAGridLineFindsItsWall) {
    // An odd width gives the middle column a ray with no sideways part. 150 / 3 rows are expected.
    const Picture picture = painted({301, 200}, [](Canvas& c) {
        c.raycast(plan_of(".....r"), {.pos = {2 * cell, 2 * cell}, .height = 8, .fov = pi / 2},
                  clear_day);
    });
    for (int y = 0; y < 200; ++y) ASSERT_EQ(picture.rgb(150, y), y >= 75 && y < 125 ? red : black);
}

TEST(Raycast, AWallAtNoDistanceOrAroundTheEyeFillsTheView) {
    for (const float x : {0.9999f, 1.0f, 1.5f})
        EXPECT_EQ(count_of(seen(".r", {.pos = {x * cell, 8}, .height = 8}), red), 320 * 200) << x;
}

TEST(Raycast, AMapWithNoBorderEndsInFogAndCanBeSeenFromOutside) {
    EXPECT_EQ(count_of(seen("...", origin, {.fog = Color::blue, .sight = 1e30f}), blue), 320 * 200);
    EXPECT_TRUE(fills(seen("r", {.pos = {-4 * cell, 0}, .height = 8, .fov = pi / 2}), red,
                      {0, 80, 320, 40}));
}

TEST(Raycast, ATallWallShowsBehindALowOneWhoseTopShowsToo) {
    const Picture picture = seen(".g..b");
    EXPECT_TRUE(fills(picture, green, {0, 140, 320, 40}));
    EXPECT_TRUE(fills(picture, white, {0, 120, 320, 20}));
    EXPECT_TRUE(fills(picture, blue, {0, 0, 320, 120}));
}

TEST(Raycast, HeightPitchAndFieldOfViewMoveTheWallAsGeometrySays) {
    EXPECT_TRUE(fills(seen("....r", {.height = 12, .fov = pi / 2}), red, {0, 90, 320, 40}));
    const Eye upwards{.height = 8, .pitch = atan2(1.0f, 4.0f), .fov = pi / 2};
    EXPECT_TRUE(fills(seen("....r", upwards), red, {0, 120, 320, 40}));
    EXPECT_TRUE(
        fills(seen("....r", {.height = 8, .fov = 2 * atan2(1.0f, 2.0f)}), red, {0, 60, 320, 80}));
}

TEST(Raycast, WallsThatFaceNorthOrSouthAreDarker) {
    const Eye southwards{.pos = {8, -6 * cell}, .height = 8, .angle = pi / 2, .fov = pi / 2};
    EXPECT_TRUE(fills(seen("r", southwards), shaded_red, {120, 60, 80, 80}));
}

TEST(Raycast, ATextureOfAnySizeCoversACellAndRepeatsUpwards) {
    const Picture picture = seen("....o");
    for (const int top : {40, 80}) {
        EXPECT_EQ(picture.rgb(165, top + 10), red);
        EXPECT_EQ(picture.rgb(180, top + 10), green);
        EXPECT_EQ(picture.rgb(195, top + 10), blue);
        EXPECT_EQ(picture.rgb(165, top + 30), white);
    }
}

TEST(Raycast, AFinePatternBlendsInTheDistanceAndIsSharpNearby) {
    EXPECT_TRUE(fills(seen("....c"), 0x800080, {0, 80, 320, 40}));
    EXPECT_EQ(count_of(seen(".c"), 0x800080), 0);
}

TEST(Raycast, FogAndLightScaleAWall) {
    const Scenery misty{.blocks = blocks, .fog = Color::blue, .sight = 20};
    EXPECT_EQ(seen("....r", origin, misty).rgb(9, 100), 0xcc0033);
    TileLayer light = plan_of(".....");
    light.tiles.fill({3, -4}, {1, 9}, {51});
    Scenery dim = clear_day;
    dim.light = &light;
    EXPECT_EQ(seen("....r", origin, dim).rgb(9, 100), 0x330000);
}

TEST(Raycast, TheSkyGoesOnceRoundAndFromStraightUpToTheHorizon) {
    const Scenery open{.sky = "quarters.png"};
    const Picture ahead = seen(".", origin, open);
    EXPECT_TRUE(fills(ahead, white, {0, 0, 160, 100}));
    EXPECT_TRUE(fills(ahead, blue, {160, 0, 160, 100}));
    const Picture behind = seen(".", {.angle = pi, .pitch = pi / 4, .fov = pi / 2}, open);
    EXPECT_TRUE(fills(behind, red, {0, 0, 160, 100}));
    EXPECT_TRUE(fills(behind, white, {160, 100, 160, 100}));
}

TEST(Raycast, WhatIsBehindShowsThroughAWallsHoles) {
    const Picture picture = seen(
        "..#.r", [](Canvas& c) { c.billboard({"walls/white.png"}, {3 * cell, 0}, {.height = 8}); });
    EXPECT_EQ(picture.rgb(165, 90), green);
    EXPECT_EQ(picture.rgb(210, 90), red);
    EXPECT_EQ(picture.rgb(165, 110), white);
    EXPECT_EQ(picture.rgb(155, 110), blue);
}

TEST(Billboard, IsHiddenColumnByColumnByAWallOrAPanel) {
    const auto stand = [](Canvas& c) { c.billboard({"walls/white.png"}, {4 * cell, 0}); };
    EXPECT_TRUE(fills(seen(".", stand), white, {140, 80, 40, 40}));
    const Picture behind_door = seen(".", [&](Canvas& c) {
        c.panel("walls/red.png", {2 * cell, -2 * cell}, {2 * cell, 0}, cell);
        stand(c);
    });
    EXPECT_TRUE(fills(behind_door, white, {160, 80, 20, 40}));
    EXPECT_TRUE(fills(behind_door, red, {0, 60, 160, 80}));
    const Picture behind_wall = painted({320, 200}, [&](Canvas& c) {
        TileLayer plan = plan_of("...");
        plan.tiles.fill({2, -4}, {1, 4}, {1});
        c.raycast(plan, origin, clear_day);
        stand(c);
    });
    EXPECT_TRUE(fills(behind_wall, white, {160, 80, 20, 40}));
}

TEST(Billboard, ShowsAboveALowWall) {
    const Picture picture =
        seen("...g", [](Canvas& c) { c.billboard({"walls/red.png"}, {5 * cell, 0}); });
    EXPECT_TRUE(fills(picture, red, {144, 84, 32, 26}));
}

TEST(Billboard, LooksTheSameWhicheverIsDrawnFirst) {
    for (const float depth : {2.0f, 3.0f}) {
        const auto first = [&](Canvas& c) { c.billboard({"walls/red.png"}, {depth * cell, 0}); };
        const auto second = [](Canvas& c) { c.billboard({"walls/blue.png"}, {3 * cell, 0}); };
        const Picture picture = seen(".", [&](Canvas& c) { first(c), second(c); });
        EXPECT_TRUE(picture == seen(".", [&](Canvas& c) { second(c), first(c); }));
        if (depth == 2) {
            EXPECT_TRUE(fills(picture, red, {120, 60, 80, 80}));
        }
    }
}

TEST(Billboard, AtOrBehindTheEyeDrawsNothing) {
    for (const float x : {0.0f, -1.0f, -64.0f})
        EXPECT_EQ(
            count_of(seen(".", [&](Canvas& c) { c.billboard({"walls/red.png"}, {x, 0}); }), red),
            0);
}

TEST(Billboard, ShowsTheRowForTheSideThatIsSeen) {
    constexpr std::array first_column{red, green, blue, white, red, green, blue, white};
    constexpr std::array second_column{green, blue, white, red, blue, white, red, green};
    for (int side = 0; side < 8; ++side)
        for (const int frame : {0, 1}) {
            const Picture picture = seen(".", [&](Canvas& c) {
                c.billboard(
                    {"walls/sides.png", 2, 8, {frame}}, {4 * cell, 0},
                    {.facing = pi - static_cast<float>(side) * pi / 4, .eight_sides = true});
            });
            EXPECT_EQ(picture.rgb(160, 100), (frame == 0 ? first_column : second_column)[side]);
        }
    const auto one_row = [](Canvas& c) {
        c.billboard({"disc.png"}, {64, 0}, {.eight_sides = true});
    };
    EXPECT_TRUE(refuses([&] { seen(".", one_row); }, "8 rows"));
}

TEST(Billboard, ATrimmedFrameKeepsItsPlace) {
    const Picture picture = seen(
        ".", [](Canvas& c) { c.billboard({"walls/corner.aseprite"}, {4 * cell, 0}, {.z = 4}); });
    EXPECT_TRUE(fills(picture, red, {160, 80, 10, 10}));
}

TEST(Billboard, IsTintedAndLitUnlessItGlows) {
    constexpr std::array dusk{Block{.light = 0.2f}};
    for (const bool glows : {false, true}) {
        const Picture picture = seen(".", origin, {.blocks = dusk, .sight = 4096}, [&](Canvas& c) {
            c.billboard({"walls/white.png"}, {4 * cell, 0}, {.tint = Color::green, .glows = glows});
        });
        EXPECT_EQ(picture.rgb(160, 100), glows ? green : 0x003300);
    }
}

TEST(Raycast, TwoViewsSplitTheScreenAndOtherDrawingGoesOnTop) {
    const Eye other{.pos = {6 * cell, 0}, .height = 8, .angle = pi, .fov = pi / 2};
    const Picture picture = painted({320, 200}, [&](Canvas& c) {
        c.clip({0, 0, 160, 200});
        c.raycast(plan_of("."), origin, clear_day);
        c.clip({160, 0, 160, 200});
        c.raycast(plan_of("."), other, clear_day);
        c.unclip();
        c.rect({0, 0, 320, 95}, Color::blue);
        c.billboard({"walls/red.png"}, {4 * cell, 0});
    });
    EXPECT_TRUE(fills(picture, blue, {0, 0, 320, 95}));
    EXPECT_EQ(extent(picture, red), Rect(70, 95, 190, 25));
    EXPECT_EQ(count_of(picture, red), 20 * 15 + 40 * 25);
}

struct Lookout {
    static void draw(Canvas& c) {
        c.raycast({}, {.pos = {9000, 9000}, .height = 8, .fov = pi / 2}, {.sight = 4096});
    }
};

struct Walker {
    static constexpr float draw_radius = 8;
    static inline int drawn = 0;
    Vec2 pos;
    void draw(Canvas& c) const {
        ++drawn;
        c.billboard({"dots.aseprite"}, pos);
    }
};

TEST(Billboard, OfAnEntityAnimatesAndMovesBetweenTicks) {
    Playtest game(make_game<Lookout, Walker>({.size = {320, 200}}));
    game.world().spawn(Walker{{9064, 9000}});
    EXPECT_TRUE(fills(game.draw(), red, {140, 80, 40, 40}));
    game.step(7);
    EXPECT_TRUE(fills(game.draw(), green, {140, 80, 40, 40}));
    game.step();
    game.the<Walker>().pos.y += 8;
    EXPECT_TRUE(fills(game.draw({.blend = 0.5f}), green, {150, 80, 40, 40}));
}

TEST(Raycast, EntitiesOutOfSightAreNotAskedToDraw) {
    Playtest game(make_game<Lookout, Walker>({.size = {320, 200}}));
    for (const Vec2 pos : {Vec2{9100, 9105}, Vec2{9100, 9120}, Vec2{8900, 9000}, Vec2{99000, 9000}})
        game.world().spawn(Walker{pos});
    Walker::drawn = 0;
    game.draw();
    EXPECT_EQ(Walker::drawn, 1);
}

} // namespace
} // namespace retick
