// Bodies in space: moving, touching and asking. Lengths are in metres.
#include "support.hpp"

namespace retick {
namespace {

struct Block {
    Body3 body;
};

struct Lift {
    Body3 body;
    void update(World& w) { w.move(body); }
};

/// Falls, and asks for `pace` on the level on every tick.
struct Walker {
    Body3 body;
    Vec3 pace{};
    Response response = Response::walk;
    int entered = 0;
    int left = 0;
    int walls = 0;
    bool crushed = false;

    void update(World& w) {
        body.vel = {pace.x * 60, body.vel.y - 20 * w.dt, pace.z * 60};
        w.move(body, response);
    }
    void on_touch(World&, Touch t) {
        entered += t.theirs3->trigger ? 1 : 0;
        walls += t.normal3.xz() != Vec2{} ? 1 : 0;
        crushed = crushed || t.crush;
    }
    void on_leave(World&, Touch) { ++left; }
};

constexpr std::array shapes{Shape3::box, Shape3::sphere, Shape3::cylinder};
constexpr float degree = pi / 180;
constexpr float skin = 1.0f / 4096;

Body3 spanning(Vec3 low, Vec3 high) { return {.pos = (low + high) / 2, .size = high - low}; }

struct Room {
    explicit Room(bool floored = true) {
        if (floored) block({-100, -1, -100}, {100, 0, 100});
    }

    Ref block(Vec3 low, Vec3 high) { return w.spawn(Block{spanning(low, high)}); }
    Body3& add(Body3 body) { return *w.get<Body3>(w.spawn(Block{body})); }
    Walker& walker(Walker start) { return *w.get<Walker>(w.spawn(start)); }

    Playtest game{make_game<Empty, Block, Lift, Walker, Wall>()};
    World& w = game.world();
};

/// Runs `test(shape, response)` for each shape, both sliding and walking.
template <class Test> void for_each_gait(Test&& test) {
    for (const Shape3 shape : shapes) {
        for (const Response response : {Response::slide, Response::walk}) {
            SCOPED_TRACE(join("shape ", shape, ", response ", response));
            test(shape, response);
        }
    }
}

TEST(SpaceMove, SlidesAlongAWallAtFullSpeedFromEveryAngle) {
    for_each_gait([](Shape3 shape, Response response) {
        for (int angle = 1; angle < 90; ++angle) {
            Room room;
            room.block({-1, 0, -50}, {0, 3, 50});
            const Vec2 way = direction(static_cast<float>(angle) * degree) * 0.1f;
            const Walker& walker = room.walker(
                {{.pos = {0.5f, 0.5f, 0}, .shape = shape}, {-way.y, 0, way.x}, response});
            for (int tick = 0; tick < 60; ++tick) {
                const float before = walker.body.pos.z;
                room.game.step();
                ASSERT_NEAR(walker.body.pos.z - before, way.x, way.x / 100) << angle;
                ASSERT_NEAR(walker.body.pos.x, 0.5f, skin);
                ASSERT_TRUE(walker.body.grounded);
            }
        }
    });
}

TEST(SpaceMove, DoesNotCatchOnTheSeamsOfAFloorOrAWall) {
    for_each_gait([](Shape3 shape, Response response) {
        for (const float far : {0.0f, 4096.0f, -4096.0f}) {
            // Sides of 0.7 make neighbours' edges differ by rounding.
            Room room(false);
            const Vec3 start{far, 0, far};
            for (int z = 40; z >= -1; --z)
                for (const Vec3 cell : {Vec3{0, -1, z}, {1, -1, z}, {-1, 0, z}, {-1, 1, z}})
                    room.add({.pos = start + (cell + Vec3{0.5f, 0.5f, 0.5f}) * 0.7f,
                              .size = {0.7f, 0.7f, 0.7f}});
            const Walker& walker =
                room.walker({{.pos = start + Vec3{0.5f, 0.5f, 0}, .shape = shape},
                             {-0.03f, 0, 0.125f},
                             response});
            for (int tick = 1; tick <= 200; ++tick) {
                room.game.step();
                ASSERT_TRUE(walker.body.grounded) << far << " on tick " << tick;
            }
            EXPECT_LT(distance(walker.body.pos - start, {0.5f, 0.5f, 25}), 0.002f) << far;
        }
    });
}

TEST(SpaceMove, FallsFreelyDownAWallThatItPushesOn) {
    for_each_gait([](Shape3 shape, Response response) {
        Room room(false);
        for (int y = -30; y < 3; ++y) room.block({-1, y, -1}, {0, y + 1, 1});
        const Walker& pushing =
            room.walker({{.pos = {0.5f, 0, 0}, .shape = shape}, {-0.1f, 0, 0}, response});
        const Walker& alone = room.walker({{.pos = {9, 0, 0}}});
        room.game.step(90);
        EXPECT_NEAR(pushing.body.pos.y, alone.body.pos.y, 0.001f);
    });
}

TEST(SpaceMove, NothingIsTooFastOrTooThin) {
    for (const Shape3 shape : shapes) {
        Room room(false);
        const Ref pane = room.block({10, -2, -2}, {10, 2, 2});
        Body3& ball = room.add({.vel = {6000, 0, 0}, .shape = shape});
        const Hit3 hit = room.w.move(ball, Response::bounce);
        EXPECT_EQ(hit.other, pane);
        EXPECT_NEAR(hit.fraction, 0.095f, 1e-5f);
        EXPECT_LT(distance(hit.point, {10, 0, 0}), skin);
        EXPECT_EQ(hit.normal, (Vec3{-1, 0, 0}));
        EXPECT_NEAR(ball.pos.x, 9.5f - 90.5f, 0.001f);
        EXPECT_EQ(ball.vel, (Vec3{-6000, 0, 0}));
    }
}

TEST(SpaceMove, RoundShapesMeetWhereGeometrySays) {
    // Each comes along x, 0.6 to one side of the centre of a solid. All are 1 across.
    const auto stop = [](Shape3 mover, Shape3 solid, Vec3 start) {
        Room room(false);
        room.add({.shape = solid});
        Body3& body = room.add({.pos = start, .shape = mover});
        room.w.move_by(body, {5, 0, 0}, Response::stop);
        return body.pos.x;
    };
    const Vec3 beside{-3, 0, 0.6f};
    const Vec3 above{-3, 0.6f, 0};
    const float on_an_edge = -0.5f - sqrt(0.25f - 0.01f);
    EXPECT_NEAR(stop(Shape3::sphere, Shape3::sphere, above), -0.8f, skin);
    EXPECT_NEAR(stop(Shape3::cylinder, Shape3::cylinder, beside), -0.8f, skin);
    EXPECT_NEAR(stop(Shape3::cylinder, Shape3::cylinder, above), -1, skin);
    EXPECT_NEAR(stop(Shape3::sphere, Shape3::cylinder, beside), -0.8f, skin);
    EXPECT_NEAR(stop(Shape3::sphere, Shape3::cylinder, above), on_an_edge, skin);
    EXPECT_NEAR(stop(Shape3::box, Shape3::sphere, above), on_an_edge, skin);
    EXPECT_NEAR(stop(Shape3::box, Shape3::cylinder, beside), on_an_edge, skin);
    EXPECT_EQ(stop(Shape3::sphere, Shape3::sphere, {-3, 0.8f, 0.8f}), 2);
}

TEST(SpaceMove, ComesToRestInAWedge) {
    for_each_gait([](Shape3 shape, Response response) {
        for (const int opening : {30, 90, 120, 150}) {
            for (const float height : {0.5f, 12.0f}) {
                // Two wide pillars make the wedge, with its point at the origin.
                Room room;
                const Vec2 centre = direction(static_cast<float>(opening) / 2 * degree) * 8;
                for (const float side : {-1.0f, 1.0f})
                    room.add({.pos = {centre.y, 10, centre.x * side},
                              .size = {16, 20, 16},
                              .shape = Shape3::cylinder});
                const Walker& walker = room.walker(
                    {{.pos = {-4, height, 0.01f}, .shape = shape}, {0.1f, 0, 0}, response});
                room.game.step(50);
                const Vec2 wedged = walker.body.pos.xz();
                room.game.step(30);
                EXPECT_LT(distance(walker.body.pos.xz(), wedged), 0.001f) << opening;
                EXPECT_NEAR(walker.body.pos.y, 0.5f, skin) << "it hung at " << opening;
                const Vec3 rest = walker.body.pos;
                for (int tick = 0; tick < 300; ++tick) {
                    room.game.step();
                    ASSERT_EQ(walker.body.pos, rest) << opening;
                    ASSERT_TRUE(walker.body.grounded);
                }
            }
        }
    });
}

TEST(SpaceMove, ComesToRestUnderAnOverhangAndInAHollow) {
    for_each_gait([](Shape3 shape, Response response) {
        Room room;
        const Vec3 big{4, 4, 4};
        room.add({.pos = {5, 2, 0}, .size = big, .shape = Shape3::sphere});
        for (const int third : {0, 1, 2})
            room.add(
                {.pos = Vec3::above(
                     direction(static_cast<float>(third) * 120 * degree) * 2.3f + Vec2{0, 20}, 5),
                 .size = big,
                 .shape = Shape3::sphere});
        const Walker& under =
            room.walker({{.pos = {0, 0.5f, 0}, .shape = shape}, {0.1f, 0, 0}, response});
        const Walker& cupped = room.walker({{.pos = {0.1f, 8, 20}, .shape = shape}, {}, response});
        room.game.step(200);
        const std::array rest{under.body.pos, cupped.body.pos};
        room.game.step(101);
        EXPECT_EQ(under.body.pos, rest[0]);
        EXPECT_EQ(cupped.body.pos, rest[1]);
        EXPECT_TRUE(under.body.grounded);
        EXPECT_GT(cupped.body.pos.y, 5);
        EXPECT_LT(length(cupped.body.vel), 1);
    });
}

TEST(SpaceMove, StaysGroundedWithNoDownwardMotionAndLeavesTheGroundInAJump) {
    for_each_gait([](Shape3 shape, Response response) {
        Room room;
        Body3& body = room.add({.pos = {0, 0.5f, 0}, .vel = {2, 0, 1}, .shape = shape});
        for (int tick = 0; tick < 60; ++tick) {
            room.w.move(body, response);
            ASSERT_TRUE(body.grounded);
        }
        body.vel.y = 6;
        room.w.move(body, response);
        EXPECT_FALSE(body.grounded);
        EXPECT_FLOAT_EQ(body.pos.y, 0.6f);
    });
}

TEST(SpaceMove, WalksUpAndDownStairsButNotUpAHigherLedge) {
    for (const Shape3 shape : shapes) {
        Room room;
        for (int stair = 1; stair <= 5; ++stair)
            room.block({-2, 0, stair}, {2, 0.25f * static_cast<float>(stair), 20});
        room.block({-2, 0, 9}, {2, 1.25f + 0.6f, 20});
        Walker& walker =
            room.walker({{.pos = {0, 0.5f, 0}, .step = 0.3f, .shape = shape}, {0, 0, 0.1f}});
        for (int tick = 0; tick < 200; ++tick) {
            room.game.step();
            ASSERT_TRUE(walker.body.grounded) << join(shape, " on tick ", tick);
            if (tick != 99) continue;
            EXPECT_LT(distance(walker.body.pos, {0, 1.75f, 8.5f}), 0.001f);
            walker.pace = -walker.pace;
        }
        EXPECT_LT(distance(walker.body.pos, {0, 0.5f, -1.5f}), 0.01f);
    }
}

TEST(SpaceMove, WalksOverAHillAndStandsOnItsSide) {
    for (const Shape3 shape : shapes) {
        Room room;
        room.add({.pos = {10, -8, 0}, .size = {20, 20, 20}, .shape = Shape3::sphere});
        Walker& walker = room.walker({{.pos = {0, 0.5f, 1}, .shape = shape}, {0.1f, 0, 0}});
        room.game.step(60);
        walker.pace = {};
        room.game.step();
        const Vec3 standing = walker.body.pos;
        room.game.step(600);
        EXPECT_EQ(walker.body.pos, standing);
        EXPECT_GT(standing.y, 1.4f);
        walker.pace = {0.1f, 0, 0};
        for (int tick = 0; tick < 140; ++tick) {
            room.game.step();
            ASSERT_TRUE(walker.body.grounded) << join(shape, " on tick ", tick);
        }
        EXPECT_LT(distance(walker.body.pos, {20, 0.5f, 1}), 0.01f);
    }
}

TEST(SpaceMove, ABodySpawnedInASolidComesOutTheNearestWay) {
    for (const Shape3 shape : shapes) {
        Room room;
        room.block({-9, 0, -9}, {-5, 9, 9});
        room.block({-9, 0, -9}, {9, 9, -5});
        Body3& sunk = room.add({.pos = {2, 0.3f, 2}, .shape = shape});
        Body3& cornered = room.add({.pos = {-4.8f, 0.3f, -4.7f}, .shape = shape});
        Body3& buried = room.add({.pos = {-7, 4, -7}, .size = {0.5f, 0.5f, 0.5f}, .shape = shape});
        for (Body3* body : {&sunk, &cornered, &buried}) room.w.move(*body);
        EXPECT_LT(distance(sunk.pos, {2, 0.5f, 2}), skin);
        EXPECT_EQ(sunk.vel, Vec3{});
        EXPECT_LT(distance(cornered.pos, {-4.5f, 0.5f, -4.5f}), skin);
        EXPECT_FALSE(sunk.stuck || cornered.stuck);
        EXPECT_TRUE(buried.stuck);
        EXPECT_EQ(buried.pos, (Vec3{-7, 4, -7}));

        Body3& twin = room.add(sunk);
        room.w.move(twin);
        EXPECT_NEAR(distance(twin.pos, sunk.pos), 1, skin);
    }
}

TEST(SpaceMove, APlatformCarriesItsRider) {
    for (const Shape3 shape : shapes) {
        for (const bool one_way : {false, true}) {
            Room room(false);
            Body3& lift = *room.w.get<Body3>(room.w.spawn(
                Lift{{.size = {3, 1, 3}, .vel = {2, 3, 1}, .one_way = one_way, .platform = true}}));
            const Walker& rider = room.walker({{.pos = {0.5f, 1, 0}, .shape = shape}});
            for (int tick = 0; tick < 80; ++tick) {
                if (tick == 60) lift.vel = {-2, -9, 0};
                room.game.step();
                ASSERT_LT(distance(rider.body.pos - lift.pos, {0.5f, 1, 0}), 0.001f);
                ASSERT_TRUE(rider.body.grounded);
            }
        }
    }
}

TEST(SpaceMove, APressCrushesABodyButNeverThroughTheFloor) {
    for (const Shape3 shape : shapes) {
        Room room;
        room.w.spawn(Lift{
            {.pos = {0, 3.375f, 0}, .size = {9, 4, 9}, .vel = {0, -7.5f, 0}, .platform = true}});
        const Walker& walker = room.walker({{.pos = {0, 0.5f, 0}, .shape = shape}});
        room.game.step(3);
        EXPECT_FALSE(walker.crushed);
        room.game.step();
        EXPECT_TRUE(walker.crushed);
        EXPECT_NEAR(walker.body.pos.y, 0.5f, skin);
    }
}

TEST(SpaceMove, AOneWayBodyHoldsOnlyWhatLandsOnIt) {
    for (const Shape3 shape : shapes) {
        Room room;
        room.add({.pos = {0, 1.9f, 0}, .size = {4, 0.2f, 4}, .one_way = true});
        Walker& walker = room.walker({{.pos = {0, 0.5f, 0}, .vel = {0, 10, 0}, .shape = shape}});
        room.game.step(90);
        EXPECT_NEAR(walker.body.pos.y, 2.5f, skin);
        walker.body.drops = true;
        room.game.step(60);
        EXPECT_NEAR(walker.body.pos.y, 0.5f, skin);
    }
}

TEST(SpaceTouch, ATriggerSensesByItsShapeAndHeightHoweverBriefly) {
    const auto passes = [](Vec3 coin, float pace) {
        Room room;
        room.add({.pos = coin, .shape = Shape3::sphere, .trigger = true});
        const Walker& walker = room.walker({{.pos = {-5, 0.5f, 0}}, {pace, 0, 0}});
        room.game.step(to_int(10 / pace) + 1);
        EXPECT_EQ(walker.left, walker.entered);
        EXPECT_EQ(walker.walls, 0);
        return walker.entered;
    };
    EXPECT_EQ(passes({0, 0.5f, 0}, 0.1f), 1);
    EXPECT_EQ(passes({0, 0.5f, 0}, 20), 1);
    EXPECT_EQ(passes({0, 1.6f, 0}, 0.1f), 0);
    EXPECT_EQ(passes({0, 1.3f, 0.8f}, 0.1f), 1);
    EXPECT_EQ(passes({0, 1.4f, 0.9f}, 0.1f), 0); // Only the box round it is in the way.
}

TEST(SpaceTouch, ATriggerThatOnlyRisesIsEnteredAndRemovingItIsALeave) {
    Room room;
    Body3& zone = room.add({.pos = {0, -3, 0}, .trigger = true});
    const Walker& walker = room.walker({{.pos = {0, 0.5f, 0}}});
    room.game.step();
    EXPECT_EQ(walker.entered, 0);
    zone.pos.y = 0;
    room.game.step(5);
    EXPECT_EQ(std::pair(walker.entered, walker.left), std::pair(1, 0));
    room.w.remove(zone);
    room.game.step();
    EXPECT_EQ(std::pair(walker.entered, walker.left), std::pair(1, 1));
}

TEST(SpaceTouch, BothPartiesAreToldWhereAndWhichWay) {
    struct Post {
        Body3 body;
        Vec3 point{};
        Vec3 normal{};
        void on_touch(World&, Touch t) {
            EXPECT_EQ(t.mine3, &body);
            EXPECT_EQ(t.theirs3, t.get<Body3>());
            EXPECT_EQ(t.mine, nullptr);
            point = t.point3;
            normal = t.normal3;
        }
    };
    Playtest game(make_game<Empty, Post, Lift>());
    game.world().spawn(Post{{.size = {2, 8, 2}, .shape = Shape3::cylinder}});
    game.world().spawn(Lift{{.pos = {3, 1, 4}, .vel = {-180, 0, -240}, .shape = Shape3::cylinder}});
    game.step();
    EXPECT_LT(distance(game.the<Post>().point, {0.6f, 1, 0.8f}), 0.001f);
    EXPECT_LT(distance(game.the<Post>().normal, {-0.6f, 0, -0.8f}), 0.001f);
}

TEST(SpaceQuery, ARayFindsTheNearestSurface) {
    Room room(false);
    const World& w = room.w;
    const Ref ground = room.block({-50, 0, -50}, {50, 0, 50});
    const Ref ball =
        w.ref(room.add({.pos = {0, 5, 0}, .size = {2, 2, 2}, .shape = Shape3::sphere}));
    const Ray down{{0.6f, 10, 0}, {0.6f, -10, 0}};
    const Hit3 hit = w.raycast(down);
    EXPECT_EQ(hit.other, ball);
    EXPECT_LT(distance(hit.point, {0.6f, 5.8f, 0}), skin);
    EXPECT_LT(distance(hit.normal, {0.6f, 0.8f, 0}), 0.001f);
    EXPECT_NEAR(hit.fraction, 0.21f, 1e-5f);
    EXPECT_EQ(w.raycast(down, {.ignore = ball}).other, ground);
    EXPECT_EQ(w.raycast({0, 5, 0}, {4, -5, 2}).point, (Vec3{2, 0, 1}));
    EXPECT_TRUE(w.sees({0.9f, 10, 0.9f}, {0.9f, 1, 0.9f}));
    EXPECT_FALSE(w.raycast(down, {.mask = 2}));
}

TEST(SpaceQuery, OverlapsGoByBothShapesAndSeeAPlacedBodyAtOnce) {
    Room room(false);
    Body3& drum = room.add({.size = {2, 2, 2}, .shape = Shape3::cylinder});
    EXPECT_EQ(room.w.at({0.7f, 0.9f, 0.7f}).size(), 1u);
    EXPECT_EQ(room.w.at({0.8f, 0, 0.8f}).size(), 0u);
    EXPECT_EQ(room.w.overlapping({.pos = {1.4f, 1.4f, 0}}).size(), 1u);
    EXPECT_EQ(room.w.overlapping({.pos = {1.4f, 1.4f, 0}, .shape = Shape3::sphere}).size(), 0u);
    room.w.place(drum, {0, 7, 0});
    EXPECT_EQ(room.w.at({0, 0, 0}).size(), 0u);
    EXPECT_EQ(room.w.at({0, 7, 0}).size(), 1u);
}

TEST(SpaceQuery, FlatBodiesAndThoseInSpaceNeverMeet) {
    Room room(false);
    const Ref flat = add_wall(room.w, {-1, -1, 2, 2});
    const Ref solid = room.block({-1, -1, -1}, {1, 1, 1});
    EXPECT_TRUE(std::ranges::equal(room.w.at({0, 0}), std::array{flat}));
    EXPECT_TRUE(std::ranges::equal(room.w.at({0, 0, 0}), std::array{solid}));
    EXPECT_FALSE(room.w.move_by(*room.w.get<Body>(flat), {0.5f, 0}));
    EXPECT_FALSE(room.w.move_by(*room.w.get<Body3>(solid), {0.5f, 0, 0}));
}

TEST(SpaceMove, MistakesAreNamed) {
    struct Both {
        Body flat;
        Body3 solid;
    };
    EXPECT_TRUE(refuses([] { Playtest(make_game<Both>()); }, "Both has both a Body and a Body3"));
    const auto moved = [](Body3 body) {
        return [=] {
            Room room(false);
            room.w.move(room.add(body));
        };
    };
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(refuses(moved({.vel = {0, 0, nan}}), "Block.body.vel is (0, 0, nan)"));
    EXPECT_TRUE(refuses(moved({.size = {1, -1, 1}}), "Block.body.size is (1, -1, 1)"));
    EXPECT_TRUE(refuses(moved({.pos = {0, -524288, 0}}), "out of range"));
    EXPECT_TRUE(refuses(moved({.vel = {0, 1e9f, 0}}), "out of range"));
    EXPECT_TRUE(refuses([&] { Room().w.raycast({0, nan, 0}, {1, 1, 1}); }, "raycast was given"));
}

} // namespace
} // namespace retick
