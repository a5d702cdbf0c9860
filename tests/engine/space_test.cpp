// Drawing space. The expected values are worked out from the geometry.
#include "painting.hpp"

namespace retick {
namespace {

constexpr Int2 size{200, 200};
/// A quarter turn high, so that a unit at a depth of 10 is 10 pixels.
constexpr Camera3 ahead{.pos = {0, 0, 10}, .fov = pi / 2};
/// Ten pixels to the unit, with -z up the picture.
constexpr Camera3 above{.pos = {0, 20, 0}, .orthographic = 20};
constexpr Look3 plain(Color color) { return {.color = color, .glows = true}; }
constexpr Vec3 facing_z{pi / 2, 0, 0}; // Stands a plane up.

Picture seen(const Camera3& camera, const Lighting& lighting,
             const std::function<void(Canvas&)>& paint) {
    return painted(size, [&](Canvas& c) {
        c.scene(camera, lighting);
        paint(c);
    });
}

int gray(const Picture& picture, int x, int y) { return static_cast<int>(picture.rgb(x, y) & 255); }

TEST(Space, PerspectiveShrinksWithDepthAndAnOrthographicViewDoesNot) {
    const auto face_at = [](float z) {
        return [z](Canvas& c) { c.box({0, 0, z - 1}, {4, 2, 2}, plain(Color::red)); };
    };
    EXPECT_EQ(count_of(seen(ahead, {}, face_at(0)), red), 40 * 20);
    EXPECT_EQ(count_of(seen(ahead, {}, face_at(-10)), red), 20 * 10);
    EXPECT_EQ(count_of(seen({.pos = {0, 0, 10}, .orthographic = 20}, {}, face_at(-10)), red),
              40 * 20);
}

TEST(Space, HasXToTheRightYUpAndZTowardsTheViewer) {
    const Picture picture = seen(ahead, {}, [](Canvas& c) {
        c.sphere({5, 0, 0}, 1, plain(Color::red));
        c.sphere({0, 5, 0}, 1, plain(Color::green));
        c.sphere({0, 0, 1}, 1, plain(Color::blue));
        c.sphere({0, 0, -1}, 2, plain(Color::white));
    });
    EXPECT_EQ(picture.rgb(150, 100), red);
    EXPECT_EQ(picture.rgb(100, 50), green);
    EXPECT_EQ(picture.rgb(100, 100), blue);
    EXPECT_EQ(picture.rgb(115, 100), white);
}

TEST(Space, TurnsAnticlockwiseAboutEachAxis) {
    const Mesh arrow({{{0, 0, 0}}, {{6, -1, -1}}, {{6, 1, 1}}}); // It points along x.
    const auto draw = [&](const Camera3& camera, Vec3 rotation) {
        return seen(camera, {}, [&](Canvas& c) {
            c.mesh(arrow, {}, {.rotation = rotation, .glows = true, .two_sided = true});
        });
    };
    EXPECT_EQ(draw(ahead, {0, 0, pi / 2}).rgb(100, 55), white);
    EXPECT_EQ(draw(above, {0, pi / 2, 0}).rgb(100, 55), white);
    EXPECT_EQ(draw(above, {pi / 2, 0, pi / 2}).rgb(100, 145), white); // To y, and from there to z.
}

TEST(Space, EveryBuiltInShapeShowsItsOutsideFromEverySideEvenInAMirror) {
    const std::vector<std::function<void(Canvas&, const Look3&)>> shapes{
        [](Canvas& c, const Look3& look) { c.box({}, {5, 6, 7}, look); },
        [](Canvas& c, const Look3& look) { c.sphere({}, 4, look); },
        [](Canvas& c, const Look3& look) { c.cylinder({}, 3, 6, look); },
        [](Canvas& c, const Look3& look) { c.knot({}, 5, look); }};
    const Lighting from_eye{.ambient = Color::black, .sun = Color::white, .to_sun = {0, 0, 1}};
    for (const auto& shape : shapes)
        for (int turn = 0; turn < 6; ++turn) {
            Look3 look{.rotation = {turn * 1.1f, turn * 2.3f, 0},
                       .scale = {turn % 2 * 2 - 1, 1, 1}};
            const auto draw = [&] {
                return seen({.pos = {0, 0, 10}, .orthographic = 14}, from_eye,
                            [&](Canvas& c) { shape(c, look); });
            };
            const Picture one_sided = draw();
            look.two_sided = true;
            EXPECT_NEAR(ink(draw()), ink(one_sided), 1);
            EXPECT_GT(ink(one_sided), 0.5 * (200 * 200 - count_of(one_sided, black)));
            EXPECT_GT(ink(one_sided), 2000);
        }
}

TEST(Space, NeighboursLeaveNoCrackAndNoOverlapEvenWhereTheyAreClipped) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit(-1, 1);
    for (int round = 0; round < 60; ++round) {
        // From inside a half-clear shell, a crack would be black and an overlap bright.
        const Camera3 camera{.pos = Vec3{unit(random), unit(random), unit(random)} * 0.3f,
                             .target = {unit(random), unit(random), unit(random)},
                             .fov = round % 3 == 0 ? 0.02f : 2,
                             .nearest = 0.001f,
                             .farthest = 5000};
        const Look3 look{.color = Color::white.faded(0.5f),
                         .rotation = {unit(random), unit(random), 0},
                         .glows = true,
                         .two_sided = true};
        const Picture picture = seen(camera, {}, [&](Canvas& c) {
            round % 2 == 0 ? c.sphere({}, 1, look) : c.box({}, {2000, 1.2f, 2000}, look);
        });
        ASSERT_EQ(count_of(picture, 0x808080), 200 * 200) << round;
    }
}

TEST(Space, ShowsOnlyWhatLiesBetweenTheNearestAndTheFarthest) {
    // A floor 1 below the eye is 100 / depth pixels below the middle.
    const Picture picture =
        seen({.pos = {0, 1, 0}, .target = {0, 1, -1}, .fov = pi / 2, .nearest = 2, .farthest = 10},
             {}, [](Canvas& c) { c.plane({}, {1000, 1000}, plain(Color::red)); });
    EXPECT_EQ(count_of(picture, red), 200 * 40);
    EXPECT_EQ(picture.rgb(0, 110), red);
    EXPECT_EQ(picture.rgb(199, 149), red);
}

TEST(Space, ATextureIsInTruePerspective) {
    // The floor runs from depth 2 to 6, so its middle is 25 pixels down, not half way at 33.
    const Picture picture =
        seen({.pos = {0, 1, 0}, .target = {0, 1, -1}, .fov = pi / 2}, {}, [](Canvas& c) {
            c.plane({0, 0, -4}, {4, 4},
                    {.texture = "quarters.png", .smooth = false, .glows = true});
        });
    EXPECT_EQ(picture.rgb(90, 124), red);
    EXPECT_EQ(picture.rgb(110, 124), green);
    EXPECT_EQ(picture.rgb(90, 125), blue);
    EXPECT_EQ(picture.rgb(110, 125), white);
}

TEST(Space, ADistantTextureIsItsMeanColour) {
    const Picture picture = seen(above, {}, [](Canvas& c) {
        c.plane({}, {20, 20}, {.texture = "quarters.png", .repeat = {777, 777}, .glows = true});
    });
    EXPECT_EQ(count_of(picture, 0x808080), 200 * 200);
}

TEST(Space, WhatIsSeeThroughBlendsFromFarToNearInAnyOrderOfDrawing) {
    for (const bool near_first : {false, true}) {
        const Picture picture = seen(above, {}, [&](Canvas& c) {
            for (const bool is_near : {near_first, !near_first})
                c.plane({0, is_near ? 2 : 1, 0}, {9, 9},
                        plain((is_near ? Color::red : Color::blue).faded(0.5f)));
            c.plane({5, 3, 0}, {6, 6}, plain(Color::green));
        });
        EXPECT_EQ(picture.rgb(100, 100), 0x800040u);
        EXPECT_EQ(picture.rgb(130, 100), green);
    }
}

TEST(Space, LightFollowsItsFormula) {
    const auto floor = [](Canvas& c) { c.plane({}, {20, 20}); };
    const Color none = Color::black;
    const Color some{0.4f, 0.4f, 0.4f};
    EXPECT_EQ(gray(seen(above, {.ambient = some, .sun = none}, floor), 9, 9), 102);
    // A wall gets three quarters of the ambient light, and a sun 60 degrees off gives half.
    EXPECT_NEAR(gray(seen(ahead, {.ambient = some, .sun = none},
                          [](Canvas& c) { c.plane({}, {9, 9}, {.rotation = facing_z}); }),
                     99, 99),
                76.5, 0.5);
    EXPECT_EQ(gray(seen(above, {.ambient = none, .sun = some, .to_sun = {sqrt(3.0f), 1, 0}}, floor),
                   9, 9),
              51);
    const Picture lamplit = seen(above, {.ambient = none, .sun = none}, [&](Canvas& c) {
        floor(c);
        c.light({0.05f, 3, 0.05f}, Color::white, 6);
    });
    EXPECT_NEAR(gray(lamplit, 100, 100), 255 * 0.75 * 0.75, 1);
    EXPECT_NEAR(gray(lamplit, 140, 100), 255 * 0.6 * (11 / 36.0) * (11 / 36.0), 1);
    EXPECT_EQ(gray(lamplit, 153, 100), 0);
}

TEST(Space, StretchingAShapeTurnsItsNormals) {
    // Flattened to a tenth, a ball faces almost straight up half way to its rim.
    const Picture picture =
        seen(above, {.ambient = Color::black, .sun = Color::white, .to_sun = {0, 1, 0}},
             [](Canvas& c) { c.sphere({}, 8, {.scale = {1, 0.1f, 1}}); });
    EXPECT_GE(gray(picture, 140, 100), 253);
}

TEST(Space, TheSixteenNearestLampsShine) {
    const Picture picture =
        seen(above, {.ambient = Color::black, .sun = Color::black}, [](Canvas& c) {
            c.plane({}, {20, 20});
            for (int lamp = 18; lamp >= 0; --lamp)
                c.light({lamp / 2.0f, 0.1f, 0}, Color::white, 0.25f);
        });
    EXPECT_GT(gray(picture, 100 + 15 * 5, 100), 0);
    EXPECT_EQ(gray(picture, 100 + 16 * 5, 100), 0);
}

TEST(Space, AShadowFallsAwayFromTheSunEvenFromOutOfView) {
    const Lighting low_sun{
        .ambient = Color::black, .sun = Color::white, .to_sun = {1, 1, 0}, .shadows = 30};
    const auto draw = [&](Look3 look) {
        return seen(above, low_sun, [&](Canvas& c) {
            c.plane({}, {20, 20});
            c.box({14, 14, 0}, {4, 0.01f, 2}, look);
        });
    };
    const Picture picture = draw({});
    EXPECT_EQ(gray(picture, 100, 100), 0);
    EXPECT_NEAR(200 * 200 - ink(picture) / (180 / 255.0), 40 * 20, 30);
    EXPECT_EQ(gray(picture, 123, 100), 180);
    EXPECT_EQ(count_of(draw({.shadow = false}), 0xb4b4b4), 200 * 200);
}

TEST(Space, ATwoSidedSurfaceDoesNotShadowItself) {
    const Picture picture = seen(
        above, {.ambient = Color::black, .sun = Color::white, .to_sun = {1, 1, 0}, .shadows = 30},
        [](Canvas& c) { c.plane({}, {20, 20}, {.two_sided = true}); });
    EXPECT_EQ(count_of(picture, 0xb4b4b4), 200 * 200);
}

TEST(Space, FogGrowsEvenlyWithDepthIntoTheBackground) {
    const Picture picture = painted({.size = size, .background = Color::blue}, [](Canvas& c) {
        c.scene(ahead, {.fog_start = 8, .fog_end = 18});
        c.plane({}, {9, 9}, {.color = Color::red, .rotation = facing_z, .glows = true});
    });
    EXPECT_EQ(picture.rgb(100, 100), 0xcc0033u);
}

TEST(Space, ABillboardFacesEveryCameraUpright) {
    for (const Vec3 from : {Vec3{0, 0, 10}, Vec3{-10, 0, 0}, Vec3{0, 8, -6}}) {
        const Picture picture = seen({.pos = from, .fov = pi / 2}, {}, [](Canvas& c) {
            c.billboard({"quarters.png"}, {}, 4, {.smooth = false});
        });
        EXPECT_EQ(count_of(picture, red), 20 * 20);
        EXPECT_EQ(picture.rgb(90, 90), red);
        EXPECT_EQ(picture.rgb(90, 110), blue);
    }
}

TEST(Space, LiesOverWhatCameBeforeAndUnderTheHud) {
    const Picture picture = painted({4, 1}, [](Canvas& c) {
        c.rect({0, 0, 4, 1}, Color::blue);
        c.scene({.pos = {0, 0, 5}, .orthographic = 1});
        c.hud();
        c.rect({2, 0, 1, 1}, Color::green);
        c.box({}, {2, 2, 2}, plain(Color::red));
    });
    EXPECT_EQ(letters(picture), "brgb");
}

TEST(Space, AnIndexPast65535Survives) {
    std::vector<Vertex> vertices(70001);
    vertices[1].pos = {4, 0, 0};
    vertices[70000].pos = {0, 4, 0};
    const Mesh mesh(vertices, {0, 1, 70000});
    EXPECT_NEAR(
        count_of(seen(ahead, {}, [&](Canvas& c) { c.mesh(mesh, {}, plain(Color::red)); }), red),
        800, 20);
}

TEST(Space, MistakesAreNamed) {
    EXPECT_TRUE(refuses([] { Mesh({{}, {}, {}}, {0, 1, 3}); }, "a mesh of 3 vertices has index 3"));
    EXPECT_TRUE(refuses([] { Mesh({{}, {}, {}, {}}); }, "three corners for each triangle"));
    EXPECT_TRUE(refuses([] { seen({.fov = 60}, {}, [](Canvas&) {}); }, "fov is in radians"));
    EXPECT_TRUE(
        refuses([] { seen({.nearest = 0}, {}, [](Canvas&) {}); }, "0 < nearest < farthest"));
    EXPECT_TRUE(
        refuses([] { painted(size, [](Canvas& c) { c.box({}, {1, 1, 1}); }); }, "call c.scene"));
}

struct Watcher {
    static void draw(Canvas& c) { c.scene(above); }
};

struct Mover3 {
    Body3 body;
    void update(World& w) { w.move(body); }
    void draw(Canvas& c) const { c.box(body.pos, {1, 1, 1}, plain(Color::red)); }
};

struct Mover2 {
    Vec2 pos;
    static constexpr float draw_radius = 1;
    static inline int drawn = 0;
    void update(World& /*w*/) { pos.y += 4; }
    void draw(Canvas& c) const {
        ++drawn;
        c.box(Vec3::above(pos), {1, 1, 1}, plain(Color::green));
    }
};

TEST(Space, MotionIsSmoothedInSpaceAndOnTheGroundPlaneAndWhatIsOutOfViewIsSkipped) {
    Playtest game(make_game<Watcher, Mover3, Mover2>({.size = size}));
    game.world().spawn(Mover3{{.vel = {240, 0, 0}}});
    game.world().spawn(Mover2{{-5, 0}});
    game.world().spawn(Mover2{{50, 0}});
    game.step();
    Mover2::drawn = 0;
    const Picture& picture = game.draw({.blend = 0.5f});
    EXPECT_EQ(picture.rgb(120, 100), red);
    EXPECT_EQ(picture.rgb(50, 120), green);
    EXPECT_EQ(Mover2::drawn, 1);
}

TEST(Camera3, ThePointerPicksWhatIsDrawnUnderIt) {
    Playtest game(make_game<Empty, Mover3>());
    const Ref box = game.world().spawn(Mover3{{.pos = {3, 1, -2}}});
    for (const float orthographic : {0.0f, 12.0f}) {
        const Camera3 camera{.pos = {-2, 6, 9}, .orthographic = orthographic};
        const Vec2 at = *camera.to_screen({3, 1, -2}, Vec2(size));
        const Picture picture =
            seen(camera, {}, [](Canvas& c) { c.sphere({3, 1, -2}, 0.1f, plain(Color::red)); });
        EXPECT_EQ(picture.rgb(to_int(at.x), to_int(at.y)), red);
        EXPECT_EQ(game.world().raycast(camera.ray(at, Vec2(size))).other, box);
        EXPECT_FALSE(game.world().raycast(camera.ray(at + Vec2{30, 0}, Vec2(size))));
        EXPECT_LT(distance(*camera.ray(at, Vec2(size)).at_height(1), {3, 1, -2}), 1e-3f);
        EXPECT_FALSE(camera.to_screen({-4, 12, 18}, Vec2(size)));
    }
}

TEST(Camera3, ChasesWithALagAndOrbitsAtOneDistance) {
    Playtest game(make_game<Empty>());
    Camera3 camera;
    const Chase how{.offset = {0, 2, 5}, .heading = pi / 2, .lag = 0.5f};
    camera.chase(game.world(), {10, 0, 0}, how);
    EXPECT_LT(distance(camera.pos, {15, 2, 0}), 1e-5f);
    for (int tick = 0; tick < 30; ++tick) camera.chase(game.world(), {11, 0, 0}, how);
    EXPECT_NEAR(camera.target.x, 11 - exp(-1.0f), 1e-4f);

    camera = {.pos = {1, 0, 4}, .target = {1, 0, 0}};
    camera.orbit({pi / 2, 0}, 2);
    EXPECT_LT(distance(camera.pos, {-7, 0, 0}), 1e-5f);
    camera.orbit({0, 9});
    EXPECT_NEAR(camera.pos.y, 8, 1e-3f);
    EXPECT_LT(camera.pos.x, 1);
}

} // namespace
} // namespace retick
