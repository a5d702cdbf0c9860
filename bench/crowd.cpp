// Solid boxes that wander in a walled square, a tenth of which they cover.
#include "box2d_peer.hpp"

#include <random>

namespace bench {
namespace {

constexpr float speed = 120;

struct Wanderer {
    Body body;
    Vec2 heading;

    void update(World& w) {
        if (w.chance(1.0f / 60)) heading = w.random_direction();
        body.vel = heading * speed;
        w.move(body);
    }
};

float side_for(int count) { return sqrt(2560.0f * static_cast<float>(count)); }

/// Spawns the crowd at random free places, so that its order says nothing of who is near whom.
Playtest start_crowd(int count) {
    Playtest game(make_game<Empty, Wall, Wanderer>());
    World& w = game.world();
    const float side = side_for(count);
    for (const Rect wall : walls_around(side)) w.spawn(Wall{Body::filling(wall)});
    while (w.count<Wanderer>() < count) {
        const Body body{.pos = w.random_point({8, 8, side - 16, side - 16})};
        if (w.overlapping(body.rect()).empty()) w.spawn(Wanderer{body, w.random_direction()});
    }
    return game;
}

double time_ours(int count) {
    Playtest game = start_crowd(count);
    const double time = per_tick(game, 60, 240);
    World& w = game.world();
    w.each<Wanderer>([&](Ref self, const Wanderer& wanderer) {
        const Rect inside = Rect::around(wanderer.body.pos, {15.99f, 15.99f});
        verify(w.overlapping(inside, {.ignore = self}).empty(), "two of the crowd overlap");
    });
    return time;
}

#ifdef HAVE_BOX2D
double time_box2d(int count, int warm_up, int ticks) {
    b2World world({0, 0});
    world.SetContinuousPhysics(false); // Nothing here is fast enough to need it.
    for (const Rect wall : walls_around(side_for(count))) add_box(world, b2_staticBody, wall);
    std::vector<std::pair<b2Body*, Vec2>> crowd;
    start_crowd(count).world().each<Wanderer>([&](const Wanderer& wanderer) {
        crowd.emplace_back(add_box(world, b2_dynamicBody, wanderer.body.rect()), wanderer.heading);
    });
    std::minstd_rand random(1);
    const auto run = [&](int left) {
        for (; left > 0; --left) {
            for (auto& [body, heading] : crowd) {
                if (random() % 60 == 0)
                    heading = direction(static_cast<float>(random() % 6283) / 1000);
                body->SetLinearVelocity(in_metres(heading * speed));
            }
            step(world);
        }
    };
    run(warm_up);
    return milliseconds([&] { run(ticks); }) / ticks;
}
#endif

} // namespace

void crowd(Report& report) {
    for (const int count : {1000, 10000, 100000}) {
        const bool huge = count == 100000;
        Result result{join("crowd/", count), least(huge ? 2 : 5, [&] { return time_ours(count); })};
#ifdef HAVE_BOX2D
        result.peer = box2d_name();
        result.peer_ms =
            least(huge ? 1 : 3, [&] { return time_box2d(count, 60, huge ? 40 : 240); });
#else
        if (huge) explain_missing_box2d();
#endif
        report.add(result);
    }
}

} // namespace bench
