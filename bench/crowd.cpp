// Solid boxes that wander in a walled square, a tenth of which they cover.
#include "box2d_peer.hpp"

#include <random>

namespace bench {
namespace {

Playtest start_crowd(int count, bool pushes) {
    Playtest game(make_game<Empty, Wall, Wanderer>());
    Wanderer::spawn(game.world(), count, pushes);
    return game;
}

double time_ours(int count, bool pushes) {
    Playtest game = start_crowd(count, pushes);
    const double time = per_tick(game, 60, 240);
    World& w = game.world();
    w.each<Wanderer>([&](Ref self, const Wanderer& wanderer) {
        const Rect inside = Rect::around(wanderer.body.pos, {15.99f, 15.99f});
        verify(w.overlapping(inside, {.ignore = self}).empty(), "two of the crowd overlap");
    });
    return time;
}

#ifdef HAVE_BOX2D
double time_box2d(int count, bool pushes, int ticks) {
    b2World world({0, 0});
    world.SetContinuousPhysics(false); // Nothing here is fast enough to need it.
    for (const Rect wall : walls_around(Wanderer::side_for(count)))
        add_box(world, b2_staticBody, wall);
    std::vector<std::pair<b2Body*, Vec2>> crowd;
    start_crowd(count, pushes).world().each<Wanderer>([&](const Wanderer& wanderer) {
        crowd.emplace_back(add_box(world, b2_dynamicBody, wanderer.body.rect()), wanderer.heading);
        crowd.back().first->SetLinearVelocity(in_metres(wanderer.body.vel));
    });
    std::minstd_rand random(1);
    const auto run = [&](int left) {
        for (; left > 0; --left) {
            for (auto& [body, heading] : crowd) {
                const bool turns = random() % 60 == 0;
                if (turns) heading = direction(static_cast<float>(random() % 6283) / 1000);
                if (turns || pushes) body->SetLinearVelocity(in_metres(heading * Wanderer::speed));
            }
            step(world);
        }
    };
    run(60);
    return milliseconds([&] { run(ticks); }) / ticks;
}
#endif

} // namespace

void crowd(Report& report) {
    for (const auto& [count, pushes] :
         {std::pair(1000, false), {10000, false}, {100000, false}, {10000, true}}) {
        const bool huge = count == 100000;
        Result result{join(pushes ? "crowd/pushing-" : "crowd/", count),
                      least(huge ? 2 : 5, [&] { return time_ours(count, pushes); })};
#ifdef HAVE_BOX2D
        result.peer = box2d_name();
        result.peer_ms =
            least(huge ? 1 : 3, [&] { return time_box2d(count, pushes, huge ? 40 : 240); });
#else
        if (huge) explain_missing_box2d();
#endif
        report.add(result);
    }
}

} // namespace bench
