#include "collide/push_out.hpp"

#include "collide/sweep.hpp"

namespace retick::detail {
namespace {

/// Sideways exits are tried past this many solids, which bounds the work in a heap of bodies.
constexpr int most_exits = 6;

/// Enough to settle into the corner of two slopes.
constexpr int most_nudges = 12;

class Search {
public:
    Search(const Probe& probe, Vec2 center, std::span<const Obstacle> solids)
        : probe_(probe), center_(center), solids_(solids) {}

    bool traps(const Obstacle& solid) const { return probe_.sunk_in(center_, solid); }

    /// Tries the places above and below whatever is still in the way at `x`.
    void try_column(float x) {
        if (abs(x - center_.x) > best_distance_) return;
        float above = center_.y;
        float below = center_.y;
        for (const Obstacle& solid : solids_) {
            if (!traps(solid) || !probe_.inside({x, center_.y}, solid)) continue;
            above = min(above, touching(solid.box, 1, -1, probe_.half));
            below = max(below, touching(solid.box, 1, 1, probe_.half));
        }
        try_place({x, above}); // First, so that a tie goes upwards.
        try_place({x, below});
    }

    /// Steps out of each solid in turn, which suits slopes and circles.
    void try_nudging() {
        Vec2 place = center_;
        for (int nudge = 0; nudge < most_nudges; ++nudge) {
            const auto solid = std::ranges::find_if(
                solids_, [&](const Obstacle& one) { return probe_.sunk_in(place, one); });
            if (solid == solids_.end()) return try_place(place);
            const Gap gap = probe_.gap(place, *solid);
            place += gap.normal * (probe_.skin / 8 - gap.distance);
        }
    }

    std::optional<Vec2> best() const { return best_; }

private:
    void try_place(Vec2 place) {
        const float far = distance(center_, place);
        if (best_ ? far >= best_distance_ : far > best_distance_) return;
        const auto in_the_way = [&](const Obstacle& solid) {
            return !solid.one_way &&
                   (probe_.inside(place, solid) ||
                    (!traps(solid) && probe_.impact(center_, place - center_, solid)));
        };
        if (std::ranges::any_of(solids_, in_the_way)) return;
        best_ = place;
        best_distance_ = far;
    }

    const Probe& probe_;
    Vec2 center_;
    std::span<const Obstacle> solids_;
    std::optional<Vec2> best_;
    float best_distance_ = push_limit(probe_.half * 2);
};

} // namespace

// Judging all the solids together is what keeps a seam between tiles from looking like an exit.
std::optional<Vec2> nearest_free_place(const Probe& probe, Vec2 center,
                                       std::span<const Obstacle> solids) {
    Search search(probe, center, solids);
    search.try_column(center.x);
    int exits = 0;
    bool all_boxes = true;
    for (const Obstacle& solid : solids) {
        if (!search.traps(solid)) continue;
        all_boxes = all_boxes && probe.both_boxes(solid);
        if (++exits > most_exits) break;
        for (const float side : {-1.0f, 1.0f})
            search.try_column(touching(solid.box, 0, side, probe.half));
    }
    if (!all_boxes) search.try_nudging();
    return search.best();
}

} // namespace retick::detail
