#include "collide/queries.hpp"

#include "collide/sweep.hpp"

#include <retick/error.hpp>
#include <retick/text.hpp>

#include <utility>

namespace retick {

Found::Found(std::vector<std::vector<Ref>>& spares) : spares_(&spares) {
    if (spares.empty()) return;
    refs_ = std::move(spares.back());
    spares.pop_back();
}

Found::Found(Found&& other) noexcept
    : refs_(std::move(other.refs_)), spares_(std::exchange(other.spares_, nullptr)) {}

Found::~Found() {
    refs_.clear();
    if (spares_ != nullptr) spares_->push_back(std::move(refs_));
}

namespace detail {
namespace {

Wanted wanted_by(const Filter& filter) {
    return {filter.mask, Traits::solids | (filter.triggers ? Traits::triggers : 0)};
}

/// A query may reach past the world's edge, but not so far that it loses all precision.
void check_range(std::string_view query, Vec2 point) {
    constexpr float limit = 4 * world_limit;
    if (!(abs(point.x) <= limit && abs(point.y) <= limit))
        throw Error(join(query, " was given ", point, ", which is not a place within ", limit,
                         " of the origin"));
}

void find(const Bodies& bodies, const Box& area, const Filter& filter, std::vector<Ref>& found) {
    for (const ProxyId id : bodies.broad_phase().near(area, wanted_by(filter))) {
        const Ref ref = bodies.store().ref(bodies.proxy(id).slot);
        if (ref != filter.ignore) found.push_back(ref);
    }
    std::ranges::sort(found, {}, &Ref::slot);
    found.erase(std::ranges::unique(found).begin(), found.end());
}

/// A ray that runs exactly along a seam must not slip between the two boxes, so a box holds its low
/// edges, as it does for a point.
std::optional<Entry> ray_entry(Vec2 from, Vec2 motion, Box box) {
    for (const AxisIndex axis : {0, 1})
        if (along(motion, axis) == 0) along(box.low, axis) = next_float(along(box.low, axis), -1);
    return sweep({from, from}, motion, box);
}

} // namespace

Hit cast_ray(const Bodies& bodies, Vec2 from, Vec2 to, const Filter& filter) {
    check_range("raycast", from);
    check_range("raycast", to);
    const Vec2 motion = to - from;
    Hit hit{.point = to};
    BodyKey best;
    bodies.broad_phase().along_segment(from, to, wanted_by(filter), [&](ProxyId id) {
        const Proxy& proxy = bodies.proxy(id);
        const auto entry = ray_entry(from, motion, proxy.box);
        if (!entry || entry->time < 0) return hit.fraction;
        const Ref ref = bodies.store().ref(proxy.slot);
        if (ref == filter.ignore ||
            std::pair(entry->time, proxy.key()) > std::pair(hit.fraction, best))
            return hit.fraction;
        const float side = -sign(along(motion, entry->axis));
        best = proxy.key();
        hit = {ref, from + motion * entry->time, axis_normal(entry->axis, side), entry->time};
        along(hit.point, entry->axis) =
            along(side < 0 ? proxy.box.low : proxy.box.high, entry->axis);
        return hit.fraction;
    });
    return hit;
}

void find_overlapping(const Bodies& bodies, Rect area, const Filter& filter,
                      std::vector<Ref>& found) {
    const Box box{{area.left, area.top}, {area.right(), area.bottom()}};
    check_range("overlapping", box.low);
    check_range("overlapping", box.high);
    if (area.width < 0 || area.height < 0) return;
    find(bodies, box, filter, found);
}

void find_at(const Bodies& bodies, Vec2 point, const Filter& filter, std::vector<Ref>& found) {
    check_range("at", point);
    find(bodies, {point, {next_float(point.x, 1), next_float(point.y, 1)}}, filter, found);
}

} // namespace detail
} // namespace retick
