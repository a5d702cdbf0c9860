// Random worlds, judged by plain loops over every body in double precision.
#include "support.hpp"

#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

namespace retick {
namespace {

struct Thing {
    Body body;
};

/// Sizes from a point to 2000 across. Half of the worlds lie on a grid, where exact ties are
/// common.
class RandomWorld {
public:
    explicit RandomWorld(std::uint32_t seed) : game(make_game<Empty, Thing>(), {.seed = seed}) {
        gridded_ = w.chance(0.5f);
        const Vec2 middle =
            w.chance(0.3f) ? snapped(w.random_point({-2e5, -2e5, 4e5, 4e5})) : Vec2{};
        area_ = Rect::around(middle, Vec2{1, 1} * w.random(100, 1500));
        for (int left = w.random_int(1, 300); left > 0; --left) add();
    }

    Vec2 snapped(Vec2 v) const { return gridded_ ? Vec2{round(v.x / 4), round(v.y / 4)} * 4 : v; }
    Vec2 point() { return snapped(w.random_point(area_)); }
    Vec2 offset() {
        const Vec2 way = w.random_direction();
        const Vec2 any = snapped(way * pow(2.0f, w.random(-2, 10)));
        return w.chance(0.2f) ? Vec2{any.x, 0} : any;
    }
    Vec2 size() {
        const float longest = w.chance(0.02f) ? 2000 : 40;
        return snapped(w.random_point({0, 0, longest, 40})) * 2;
    }
    Layers layers() { return static_cast<Layers>(w.random_int(1, 3)); }

    void add() {
        w.spawn(Thing{{.pos = point(),
                       .size = size(),
                       .layer = layers(),
                       .mask = layers(),
                       .trigger = w.chance(0.1f)}});
    }

    /// Changes a random body in a random way, and returns it.
    Body& stir() {
        std::vector<Ref> all;
        w.each<Thing>([&](Ref ref, Thing&) { all.push_back(ref); });
        const Ref chosen =
            all[static_cast<std::size_t>(w.random_int(0, static_cast<int>(all.size()) - 1))];
        if (w.chance(0.1f)) add();
        if (w.chance(0.2f) && all.size() > 1 && all.front() != chosen) w.remove(all.front());
        if (w.chance(0.1f)) w.get<Body>(chosen)->size = size();
        if (w.chance(0.1f)) w.get<Body>(chosen)->pos = point();
        game.step();
        return *w.get<Body>(chosen);
    }

    Playtest game;
    World& w = game.world();

private:
    bool gridded_;
    Rect area_;
};

struct Edges {
    std::array<double, 2> low;
    std::array<double, 2> high;

    Edges(Vec2 from, Vec2 to) : low{from.x, from.y}, high{to.x, to.y} {}
    explicit Edges(const Body& body)
        : Edges(body.pos - body.size * 0.5f, body.pos + body.size * 0.5f) {}

    bool overlaps(const Edges& other) const {
        return low[0] < other.high[0] && other.low[0] < high[0] && low[1] < other.high[1] &&
               other.low[1] < high[1];
    }

    /// When this, moving, is first more than `depth` inside the other. 2 if never.
    double entry(Vec2 motion, const Edges& other, double depth) const {
        double enter = 0;
        double leave = 1;
        for (const std::size_t axis : {0, 1}) {
            const double speed = axis == 0 ? motion.x : motion.y;
            const double ahead = other.low[axis] + depth - high[axis];
            const double behind = other.high[axis] - depth - low[axis];
            if (ahead >= behind || (speed == 0 && (ahead >= 0 || behind <= 0))) return 2;
            if (speed == 0) continue;
            enter = max(enter, min(ahead / speed, behind / speed));
            leave = min(leave, max(ahead / speed, behind / speed));
        }
        return enter < leave ? enter : 2;
    }
};

std::vector<Edges> solids_for(World& w, const Body& mover) {
    std::vector<Edges> solids;
    w.each<Body>([&](const Body& body) {
        if (&body != &mover && !body.trigger && !mover.trigger && (body.layer & mover.mask) != 0)
            solids.emplace_back(body);
    });
    return solids;
}

double tolerance_at(Vec2 pos) { return 2e-3 + max(abs(pos.x), abs(pos.y)) * 1e-6; }

RC_GTEST_PROP(RandomWorlds, NoMoveCreatesAnOverlap, (std::uint32_t seed)) {
    RandomWorld world(seed);
    for (int round = 0; round < 300; ++round) {
        Body& body = world.stir();
        const Edges before(body);
        world.w.move_by(body, world.offset(), static_cast<Response>(round % 3));
        bool inside = false;
        for (const Edges& solid : solids_for(world.w, body)) {
            if (!Edges(body).overlaps(solid)) continue;
            RC_ASSERT(before.overlaps(solid));
            inside = true;
        }
        RC_ASSERT(body.stuck == inside);
    }
}

RC_GTEST_PROP(RandomWorlds, NoMovePassesThroughASolidOrStopsForNothing, (std::uint32_t seed)) {
    RandomWorld world(seed);
    for (int round = 0; round < 300; ++round) {
        Body& body = world.stir();
        world.w.move_by(body, {});
        if (body.stuck) continue;
        const Body start = body;
        const Vec2 offset = world.offset();
        const bool slides = round % 2 == 0;
        const Hit hit = world.w.move_by(body, offset, slides ? Response::slide : Response::stop);

        // A slide is a straight leg to the first hit, and another along it.
        Body turn = start;
        turn.pos = slides && hit ? start.pos + offset * hit.fraction : body.pos;
        const double tolerance = tolerance_at(start.pos);
        bool touched = false;
        for (const Edges& solid : solids_for(world.w, body)) {
            RC_ASSERT(Edges(start).entry(turn.pos - start.pos, solid, tolerance) > 1);
            RC_ASSERT(Edges(turn).entry(body.pos - turn.pos, solid, tolerance) > 1);
            touched = touched || Edges(turn).entry({}, solid, -tolerance) == 0;
        }
        const bool explained = hit ? touched : distance(body.pos, start.pos + offset) <= tolerance;
        RC_ASSERT(explained);
    }
}

RC_GTEST_PROP(RandomWorlds, QueriesAgreeWithBruteForce, (std::uint32_t seed)) {
    RandomWorld world(seed);
    World& w = world.w;
    for (int round = 0; round < 200; ++round) {
        w.move_by(world.stir(), world.offset());
        const Filter filter{.mask = world.layers(), .triggers = round % 2 == 0};
        const Vec2 from = world.point();
        const Vec2 to = from + world.offset() * 4;
        const Rect area = Rect::around(from, world.size());
        const double tolerance = tolerance_at(from);

        std::vector<Ref> in_area;
        std::vector<Ref> at_point;
        double surely_by = 2;
        w.each<Body>([&](Ref ref, const Body& body) {
            if ((body.layer & filter.mask) == 0 || (body.trigger && !filter.triggers)) return;
            const Edges edges(body);
            if (edges.overlaps({{area.left, area.top}, {area.right(), area.bottom()}}))
                in_area.push_back(ref);
            if (edges.low[0] <= from.x && from.x < edges.high[0] && edges.low[1] <= from.y &&
                from.y < edges.high[1])
                at_point.push_back(ref);
            if (Edges(from, from).entry({}, edges, -tolerance) != 0)
                surely_by = min(surely_by, Edges(from, from).entry(to - from, edges, tolerance));
        });
        std::ranges::sort(in_area, {}, &Ref::slot);
        std::ranges::sort(at_point, {}, &Ref::slot);
        RC_ASSERT(std::ranges::equal(w.overlapping(area, filter), in_area));
        RC_ASSERT(std::ranges::equal(w.at(from, filter), at_point));
        const Hit hit = w.raycast(from, to, filter);
        RC_ASSERT(hit.fraction <= surely_by + 1e-6);
        if (hit)
            RC_ASSERT(
                Edges(hit.point, hit.point).entry({}, Edges(*w.get<Body>(hit.other)), -tolerance) ==
                0);
    }
}

} // namespace
} // namespace retick
