#include "collide/push_out.hpp"

#include "collide/sweep.hpp"

namespace retick::detail {
namespace {

/// Sideways exits are tried past this many solids, which bounds the work in a heap of bodies.
constexpr std::size_t most_exits = 6;

class Search {
public:
    Search(Vec2 center, Vec2 half, std::span<const Obstacle> inside,
           std::span<const Obstacle> around)
        : center_(center), half_(half), inside_(inside), around_(around) {}

    /// Tries the places above and below whatever is still in the way at `x`.
    void try_column(float x) {
        if (abs(x - center_.x) > best_distance_) return;
        const Box shifted = Box::around({x, center_.y}, half_);
        float above = center_.y;
        float below = center_.y;
        for (const Obstacle& solid : inside_) {
            if (!overlap(shifted, solid.box)) continue;
            above = min(above, touching(solid.box, 1, -1, half_));
            below = max(below, touching(solid.box, 1, 1, half_));
        }
        try_place({x, above}); // First, so that a tie goes upwards.
        try_place({x, below});
    }

    std::optional<Vec2> best() const { return best_; }

private:
    void try_place(Vec2 place) {
        const float far = distance(center_, place);
        if (best_ ? far >= best_distance_ : far > best_distance_) return;
        const Box start = Box::around(center_, half_);
        const Box end = Box::around(place, half_);
        const auto in_the_way = [&](const Obstacle& solid) {
            return overlap(end, solid.box) || sweep(start, place - center_, solid.box);
        };
        if (std::ranges::any_of(around_, in_the_way)) return;
        best_ = place;
        best_distance_ = far;
    }

    Vec2 center_;
    Vec2 half_;
    std::span<const Obstacle> inside_;
    std::span<const Obstacle> around_;
    std::optional<Vec2> best_;
    float best_distance_ = push_limit(half_ * 2);
};

} // namespace

std::optional<Vec2> nearest_free_place(Vec2 center, Vec2 half, std::span<Obstacle> solids) {
    const Box box = Box::around(center, half);
    const auto rest = std::ranges::partition(
        solids, [&](const Obstacle& solid) { return overlap(box, solid.box); });
    const std::span inside(solids.begin(), rest.begin());
    const auto exits = inside.first(min(inside.size(), most_exits));
    std::ranges::partial_sort(inside, inside.begin() + std::ssize(exits), {}, &Obstacle::key);

    // Judging all the solids together is what keeps a seam between tiles from looking like an exit.
    Search search(center, half, inside, rest);
    search.try_column(center.x);
    for (const Obstacle& solid : exits)
        for (const float side : {-1.0f, 1.0f})
            search.try_column(touching(solid.box, 0, side, half));
    return search.best();
}

} // namespace retick::detail
