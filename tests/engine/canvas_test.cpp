#include "painting.hpp"

namespace retick {
namespace {

TEST(Shapes, ARectangleTakesThePixelsWhoseCentresItHolds) {
    EXPECT_EQ(
        letters(painted({4, 3}, [](Canvas& c) { c.rect({0.6f, 0.5f, 2, 1.1f}, Color::red); })),
        ".rr. .rr. ....");
    EXPECT_EQ(letters(painted({4, 3}, [](Canvas& c) { c.outline({0, 0, 4, 3}, Color::red); })),
              "rrrr r..r rrrr");
}

TEST(Shapes, SoftOnesCoverTheirTrueArea) {
    const auto area = [](auto paint) { return ink(painted({200, 200}, paint)); };
    EXPECT_NEAR(area([](Canvas& c) { c.circle({100.3f, 99.1f}, 10, Color::white); }), pi * 100, 1);
    EXPECT_NEAR(area([](Canvas& c) { c.circle({100.3f, 99.1f}, 90, Color::white); }), pi * 8100, 3);
    EXPECT_NEAR(area([](Canvas& c) { c.ring({100, 100}, 90, Color::white, 10); }), pi * 1700, 3);
    EXPECT_NEAR(area([](Canvas& c) { c.line({20, 20}, {110, 140}, Color::white, 4); }),
                600 + pi * 4, 3);
    EXPECT_NEAR(area([](Canvas& c) { c.line({20, 20}, {180, 20}, Color::white, 0.25f); }), 40, 1);
}

TEST(Shapes, InPixelArtALineIsOnePixelWideWhereverItLies) {
    for (const float y : {5.0f, 5.25f, 5.5f}) {
        const Picture picture = painted({.size = {20, 10}, .pixel_art = true},
                                        [&](Canvas& c) { c.line({-5, y}, {25, y}, Color::white); });
        EXPECT_EQ(count_of(picture, white), 20) << y;
        EXPECT_EQ(count_of(picture, black), 180) << y;
    }
}

TEST(Shapes, APolygonCanBeConcave) {
    EXPECT_EQ(letters(painted(
                  {3, 3},
                  [](Canvas& c) {
                      c.polygon({{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {3, 0}, {3, 3}, {0, 3}},
                                Color::blue);
                  })),
              "b.b b.b bbb");
}

TEST(Shapes, PolygonsThatShareAnEdgeLeaveNoGapAndNoOverlap) {
    const Picture picture = painted({64, 64}, [](Canvas& c) {
        for (int wedge = 0; wedge < 17; ++wedge) {
            const auto rim = [](int turn) {
                return direction(static_cast<float>(turn % 17) * 2 * pi / 17) * 200;
            };
            c.polygon({{30.5f, 31.5f}, rim(wedge), rim(wedge + 1)}, Color::white.faded(0.5f));
        }
    });
    EXPECT_EQ(count_of(picture, 0x808080), 64 * 64);
}

TEST(Images, FlipTurnScaleAndTint) {
    const auto with = [](Look look, Int2 size = {2, 2}) {
        return letters(
            painted(size, [&](Canvas& c) { c.image("quarters.png", c.size() / 2, look); }));
    };
    EXPECT_EQ(with({}), "rg bw");
    EXPECT_EQ(with({.flip_x = true}), "gr wb");
    EXPECT_EQ(with({.flip_y = true}), "bw rg");
    EXPECT_EQ(with({.rotation = pi / 2}), "br wg");
    EXPECT_EQ(with({.tint = Color::green}), ".g .g");
    EXPECT_EQ(with({.origin = {0, 0}}), ".. .r");
    EXPECT_EQ(with({.stretch = {2, 1}}, {4, 2}), "rrgg bbww");
}

TEST(Images, ASpriteShowsItsFrameOfTheSheet) {
    const auto frame = [](int number, int columns = 2) {
        return letters(painted({1, 1}, [&](Canvas& c) {
            c.sprite({"quarters.png", columns, 2, {.first = number}}, {0.5f, 0.5f});
        }));
    };
    EXPECT_EQ(frame(0) + frame(1) + frame(2) + frame(3), "rgbw");
    EXPECT_TRUE(refuses([&] { frame(4); },
                        "\"quarters.png\" (2x2) in 2 columns and 2 rows has no frame 4"));
    EXPECT_TRUE(refuses([&] { frame(0, 3); }, "does not divide evenly"));
}

TEST(Images, TilesNeitherBleedNorLeaveGaps) {
    for (const bool smooth : {false, true})
        for (const float zoom : {1.0f, 1.37f, 2.5f})
            for (int sixteenths = 0; sixteenths < 16; ++sixteenths) {
                const Picture picture =
                    painted({.size = {96, 96}, .background = Color::blue}, [&](Canvas& c) {
                        c.camera({.center = Vec2{sixteenths, sixteenths} / 16, .zoom = zoom});
                        for (int y = -4; y <= 4; ++y)
                            for (int x = -4; x <= 4; ++x)
                                c.sprite({"tiles/atlas.png", 3, 3, {.first = 4}}, {x * 16, y * 16},
                                         {.smooth = smooth});
                    });
                ASSERT_EQ(count_of(picture, green), 96 * 96) << zoom << " " << sixteenths;
            }
}

TEST(Images, TransparentNeighboursLeaveNoDarkFringe) {
    const auto halfway = [](Color background) {
        return painted({.size = {1, 1}, .background = background},
                       [](Canvas& c) { c.image("fringe.png", {0.5f, 0.5f}, {.smooth = true}); })
            .rgb(0, 0);
    };
    EXPECT_EQ(halfway(Color::white), white);
    EXPECT_EQ(halfway(Color::black), 0x808080);
}

TEST(Images, HalfTransparencyIsTheSameThroughAnOffscreenImage) {
    const Picture picture = painted({2, 1}, [](Canvas& c) {
        c.image("half white.png", {0.5f, 0.5f});
        c.image(c.offscreen({1, 1}, [&] { c.image("half white.png", c.size() / 2); }),
                {1.5f, 0.5f});
    });
    EXPECT_EQ(count_of(picture, 0x808080), 2);
}

TEST(Images, AnUnknownNameIsAnsweredWithTheNearest) {
    EXPECT_TRUE(refuses([] { painted({1, 1}, [](Canvas& c) { c.image("quaters.png", {}); }); },
                        "no asset named \"quaters.png\" (did you mean \"quarters.png\"?)"));
    Playtest game(make_game<Empty>());
    EXPECT_TRUE(refuses([&] { game.world().asset("Atlas"); }, "did you mean \"tiles/Atlas.png\""));
    EXPECT_EQ(game.world().asset("TILES\\atlas.PNG"), Asset("tiles/Atlas.png"));
    EXPECT_EQ(game.world().size_of("fringe.png"), (Int2{2, 1}));
}

TEST(Text, DrawsTheBuiltInFont) {
    EXPECT_EQ(letters(painted({5, 10}, [](Canvas& c) { c.text("É", {0, 0}, {.size = 10}); })),
              "...w. ..w.. wwwww w.... w.... wwww. w.... w.... wwwww .....");
}

TEST(Text, NumbersAlignmentAndLinesAgreeWithMeasure) {
    painted({1, 1}, [](Canvas& c) { EXPECT_EQ(c.measure("né\nlong"), Vec2(46, 40)); });
    const Picture plain = painted({100, 50}, [](Canvas& c) { c.text("-42", {10, 5}); });
    EXPECT_GT(ink(plain), 50);
    EXPECT_EQ(plain,
              painted({100, 50}, [](Canvas& c) { c.text(-42, {44, 5}, {.align = Align::right}); }));
    EXPECT_EQ(plain, painted({100, 50}, [](Canvas& c) {
                  c.text("\r\n-42", {27, -15}, {.align = Align::center});
              }));
}

TEST(Text, BadBytesShowAsBoxes) {
    EXPECT_EQ(painted({40, 20},
                      [](Canvas& c) {
                          c.text("\xc3"
                                 "a\xff",
                                 {});
                      }),
              painted({40, 20}, [](Canvas& c) { c.text("☃a☃", {}); }));
}

TEST(Order, LayersComeFirstThenYThenTheOrderOfCalls) {
    EXPECT_EQ(letters(painted({4, 1},
                              [](Canvas& c) {
                                  c.layer(1);
                                  c.rect({0, 0, 1, 1}, Color::white);
                                  c.layer(0);
                                  c.sort_by_y(20);
                                  c.rect({0, 0, 2, 1}, Color::red);
                                  c.sort_by_y(10);
                                  c.rect({0, 0, 4, 1}, Color::green);
                                  c.rect({0, 0, 3, 1}, Color::blue);
                              })),
              "wrbg");
}

TEST(View, ClippingAndTheHudIgnoreTheCamera) {
    EXPECT_EQ(letters(painted({4, 2},
                              [](Canvas& c) {
                                  c.camera({.center = {100, 100}, .zoom = 2});
                                  c.layer(99);
                                  c.clip({1, 0, 3, 2});
                                  c.rect({99, 100, 1.5f, 0.5f}, Color::red);
                                  c.unclip();
                                  c.hud();
                                  c.rect({2, 0, 1, 2}, Color::white);
                              })),
              "..w. .rw.");
}

TEST(View, TheCameraDrawsAPointWhereItSaysItIs) {
    const Camera camera{.center = {500, -300}, .zoom = 3, .rotation = 2.5f};
    const Vec2 point = camera.to_world({20.5f, 70.5f}, {100, 100});
    const Picture picture = painted({100, 100}, [&](Canvas& c) {
        c.camera(camera);
        c.rect(Rect::around(point, {0.3f, 0.3f}), Color::red);
    });
    EXPECT_EQ(picture.rgb(20, 70), red);
    EXPECT_EQ(count_of(picture, red), 1);
    EXPECT_LT(distance(camera.to_screen(point, {100, 100}), {20.5f, 70.5f}), 1e-3f);
}

TEST(View, AWindowOfAnotherShapeGetsBars) {
    const auto shown = [](bool pixel_art, Int2 window) {
        return letters(painted({.size = {2, 1}, .background = Color::blue, .pixel_art = pixel_art},
                               [](Canvas& c) { c.rect({-9, -9, 10, 20}, Color::red); },
                               {.size = window}));
    };
    EXPECT_EQ(shown(false, {6, 2}), ".rrbb. .rrbb.");
    EXPECT_EQ(shown(true, {5, 4}), "..... rrbb. rrbb. .....");
}

struct Surveyor {
    static void update(World& w) {
        if (w.tick() == 0) w.debug_rect({0, 0, 3, 3});
    }
};

TEST(View, DebugShapesLastOneTick) {
    Playtest game(make_game<Surveyor>({.size = {3, 3}}));
    game.step();
    EXPECT_EQ(letters(game.draw()), "ggg g.g ggg");
    game.step();
    EXPECT_EQ(letters(game.draw()), "... ... ...");
}

} // namespace
} // namespace retick
