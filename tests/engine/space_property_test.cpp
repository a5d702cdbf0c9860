// Random worlds in space, judged in double precision by the shapes' nearest points.
#include "portable/yard.hpp"
#include "support.hpp"

#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace retick {
namespace {

struct Thing {
    Body3 body;
};

using Point = std::array<double, 3>;

double apart(Point a, Point b) { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); }

/// The nearest point of a body that has had `shrink` shaved off all round.
Point nearest(const Body3& body, Point point, double shrink) {
    const Point center{body.pos.x, body.pos.y, body.pos.z};
    const Point half{body.size.x / 2.0 - shrink, body.size.y / 2.0 - shrink,
                     body.size.z / 2.0 - shrink};
    const bool sphere = body.shape == Shape3::sphere;
    const double radius = std::min({half[0], half[2], sphere ? half[1] : half[0]});
    const double reach = apart({point[0], sphere ? point[1] : center[1], point[2]}, center);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double way = point[axis] - center[axis];
        const bool round = sphere || (body.shape == Shape3::cylinder && axis != 1);
        point[axis] = center[axis] + (round ? way * std::min(1.0, radius / reach)
                                            : std::clamp(way, -half[axis], half[axis]));
    }
    return point;
}

/// Whether they overlap by about twice `depth`. Going from one convex shape to the nearest
/// point of the other and back ends on a point of both, if there is one.
bool sunk(const Body3& a, const Body3& b, double depth) {
    if (distance(a.pos, b.pos) > (length(a.size) + length(b.size)) / 2 + 1) return false;
    Point point{a.pos.x, a.pos.y, a.pos.z};
    for (int round = 0; round < 1000; ++round) {
        const Point other = nearest(b, point, depth);
        const Point last = std::exchange(point, nearest(a, other, depth));
        if (apart(point, other) < std::abs(depth) / 2) return true;
        if (apart(point, last) < 1e-7) break;
    }
    return false;
}

/// Half of the worlds lie on a grid, where exact ties are common.
class RandomSpace {
public:
    explicit RandomSpace(std::uint32_t seed) : game(make_game<Empty, Thing>(), {.seed = seed}) {
        gridded_ = w.chance(0.5f);
        if (w.chance(0.3f)) middle_ = between(-3000, 3000);
        for (int left = w.random_int(2, 80); left > 0; --left)
            things_.push_back(w.spawn(Thing{any()}));
    }

    Vec3 between(float low, float high) {
        const auto part = [&] {
            const float value = w.random(low, high);
            return gridded_ ? round(value * 4) / 4 : value;
        };
        return {part(), part(), part()};
    }
    Body3 any() {
        return {.pos = middle_ + between(-5, 5),
                .size = between(0.25f, w.chance(0.1f) ? 8 : 2),
                .step = w.chance(0.5f) ? 0.3f : 0,
                .shape = static_cast<Shape3>(w.random_int(0, 2))};
    }
    Vec3 offset() {
        const Vec3 way = between(-1, 1);
        return way * pow(2.0f, static_cast<float>(w.random_int(-6, 3)));
    }
    Body3& pick() {
        Body3& body = *w.get<Body3>(things_[w.random_int(0, static_cast<int>(things_.size()) - 1)]);
        if (distance(body.pos, middle_) > 8) w.place(body, any().pos);
        return body;
    }
    bool sunk_in_any(const Body3& body, const Body3* self, double depth) {
        return std::ranges::any_of(things_, [&](Ref ref) {
            return w.get<Body3>(ref) != self && sunk(body, *w.get<Body3>(ref), depth);
        });
    }
    /// The skin, which is shared between two bodies, and rounding.
    double tolerance() const { return 2.5e-4 + length(middle_) * 4e-7; }

    Playtest game;
    World& w = game.world();

private:
    bool gridded_;
    Vec3 middle_;
    std::vector<Ref> things_;
};

RC_GTEST_PROP(RandomSpaces, AMoveNeverEndsInAnOverlap, (std::uint32_t seed)) {
    RandomSpace space(seed);
    for (int round = 0; round < 150; ++round) {
        Body3& body = space.pick();
        space.w.move_by(body, {});
        if (body.stuck) continue;
        // Pressing on brings it into corners.
        const Vec3 offset = space.offset();
        for (int again = 0; again < 4; ++again) {
            space.w.move_by(body, offset, static_cast<Response>(round % 4));
            RC_ASSERT(!space.sunk_in_any(body, &body, space.tolerance()));
        }
    }
}

RC_GTEST_PROP(RandomSpaces, NoMovePassesThroughASolidOrStopsForNothing, (std::uint32_t seed)) {
    RandomSpace space(seed);
    for (int round = 0; round < 100; ++round) {
        Body3& body = space.pick();
        for (int settle = 0; settle < 2; ++settle) space.w.move_by(body, {});
        if (body.stuck) continue;
        const Vec3 start = body.pos;
        const Vec3 offset = space.offset();
        const Hit3 hit = space.w.move_by(body, offset, Response::stop);
        Body3 ghost = body;
        for (int part = 1; part <= 16; ++part) {
            ghost.pos = lerp(start, body.pos, static_cast<float>(part) / 16);
            RC_ASSERT(!space.sunk_in_any(ghost, &body, space.tolerance()));
        }
        if (hit)
            RC_ASSERT(sunk(body, *space.w.get<Body3>(hit.other), -0.02));
        else
            RC_ASSERT(distance(body.pos, start + offset) <= 4 * space.tolerance());
    }
}

RC_GTEST_PROP(RandomSpaces, QueriesAgreeWithBruteForce, (std::uint32_t seed)) {
    RandomSpace space(seed);
    World& w = space.w;
    const double tolerance = space.tolerance();
    for (int round = 0; round < 50; ++round) {
        Body3& moved = space.pick();
        w.move_by(moved, space.offset());
        const Body3 volume = space.any();
        const Found found = w.overlapping(volume);
        const Hit3 hit = w.raycast(volume.pos, space.any().pos);
        const auto within = [](const Body3& body, Vec3 point, double depth) {
            const Point exact{point.x, point.y, point.z};
            return apart(nearest(body, exact, depth), exact) < 1e-9;
        };
        w.each<Body3>([&](Ref ref, const Body3& body) {
            if (std::ranges::find(found, ref) != found.end())
                RC_ASSERT(sunk(volume, body, -0.02));
            else
                RC_ASSERT(!sunk(volume, body, tolerance));
            if (ref == hit.other) RC_ASSERT(within(body, hit.point, -2 * tolerance));
            if (within(body, volume.pos, -tolerance)) return;
            for (int part = 1; part <= 32; ++part)
                RC_ASSERT(!within(body, lerp(volume.pos, hit.point, static_cast<float>(part) / 32),
                                  2 * tolerance));
        });
    }
}

TEST(RandomSpaces, ARestoredWorldActsExactlyAsAWarmOne) {
    const auto yard = make_game<melee::Yard, melee::Prop, melee::Tumbler>();
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Playtest warm(yard, {.seed = seed});
        Playtest other(yard, {.seed = seed + 100});
        Snapshot snapshot;
        for (int round = 0; round < 10; ++round) {
            warm.step(37);
            other.step(11);
            warm.save(snapshot);
            Playtest fresh(yard);
            for (Playtest* game : {&other, &fresh}) game->restore(snapshot);
            for (Playtest* game : {&warm, &other, &fresh}) game->step(60);
            ASSERT_EQ(other.hash(), warm.hash());
            ASSERT_EQ(fresh.hash(), warm.hash());
        }
        int touches = 0;
        warm.world().each<melee::Tumbler>(
            [&](const melee::Tumbler& one) { touches += one.touches; });
        EXPECT_GT(touches, 100);
    }
}

} // namespace
} // namespace retick
