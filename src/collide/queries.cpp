#include "collide/queries.hpp"

#include "collide/cell_walk.hpp"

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

class Ray {
public:
    Ray(const Scene& scene, Vec2 from, Vec2 to, Ref ignore)
        : store_(scene.bodies.store()),
          probe_(Shape::box, {}, skin_at(from), &scene.nearby.polygons), from_(from),
          motion_(to - from), ignore_(ignore), hit_{.point = to} {}

    const Hit& hit() const { return hit_; }

    void offer(const Obstacle& solid, const std::optional<Impact>& impact) {
        const Ref ref = store_.ref(solid.key.slot);
        if (!impact || ref == ignore_ ||
            std::pair(impact->time, solid.key) >= std::pair(hit_.fraction, best_))
            return;
        best_ = solid.key;
        hit_ = {ref, from_ + motion_ * impact->time, impact->normal, impact->time, solid.tile};
        const AxisIndex axis = impact->normal.x != 0 ? 0 : 1;
        if (probe_.both_boxes(solid))
            along(hit_.point, axis) =
                along(along(impact->normal, axis) < 0 ? solid.box.low : solid.box.high, axis);
    }

    void offer(const Obstacle& solid) {
        // A box holds its low edges, as it does for a point, so no ray slips along a seam.
        Obstacle wider = solid;
        for (const AxisIndex axis : {0, 1})
            if (along(motion_, axis) == 0)
                along(wider.box.low, axis) = next_float(along(wider.box.low, axis), -1);
        if (!probe_.inside(from_, wider)) offer(solid, probe_.impact(from_, motion_, wider));
    }

    /// Walks the cells that it crosses, in order.
    void cross(const Terrain& terrain, const Ground& ground, Obstacles& scratch) {
        const TileLayer& layer = *ground.layer;
        const int reach = terrain.overhang(ground);
        const Int2 first = layer.tiles.first();
        const Int2 last{first.x + layer.tiles.size().x - 1, first.y + layer.tiles.size().y - 1};
        for (CellWalk walk(layer, from_, motion_,
                           {{first.x - reach, first.y - reach}, {last.x + reach, last.y + reach}});
             walk.inside() && walk.time() < hit_.fraction; walk.step()) {
            const Int2 cell = walk.cell();
            const TileShape shape = layer.tiles[cell].shape;
            if (shape == TileShape::none && reach == 0) continue;
            scratch.clear();
            for (int y = cell.y - reach; y <= cell.y + reach; ++y)
                for (int x = cell.x - reach; x <= cell.x + reach; ++x)
                    terrain.add_cell(ground, {x, y}, scratch);
            for (const Obstacle& solid : scratch.all) {
                // Trusting the walk stops a ray between two blocks that touch only at a corner.
                if (shape == TileShape::solid && solid.tile.cell == cell && walk.normal() != Vec2{})
                    offer(solid, Impact{walk.time(), walk.normal()});
                else
                    offer(solid);
            }
        }
    }

private:
    const Store& store_;
    Probe probe_;
    Vec2 from_;
    Vec2 motion_;
    Ref ignore_;
    Hit hit_;
    BodyKey best_;
};

void find(Scene& scene, const Box& area, const Filter& filter, std::vector<Ref>& found) {
    const BroadPhase& phase = scene.bodies.broad_phase();
    const Probe probe(Shape::box, area.size(), 0, &scene.nearby.polygons);
    const auto take = [&](const Obstacle& solid) {
        const Ref ref = scene.bodies.store().ref(solid.key.slot);
        if (ref != filter.ignore &&
            (probe.both_boxes(solid) || probe.gap(area.center(), solid).distance < 0))
            found.push_back(ref);
    };
    for (const ProxyId id : phase.near(area, wanted_by(filter))) take(Obstacle::of(phase, id));
    scene.nearby.clear();
    scene.terrain.collect(area, filter.mask, scene.nearby);
    for (const Obstacle& solid : scene.nearby.all)
        if (overlap(area, solid.box)) take(solid);
    std::ranges::sort(found, {}, &Ref::slot);
    found.erase(std::ranges::unique(found).begin(), found.end());
}

} // namespace

Hit cast_ray(Scene& scene, Vec2 from, Vec2 to, const Filter& filter) {
    check_range("raycast", from);
    check_range("raycast", to);
    Ray ray(scene, from, to, filter.ignore);
    scene.terrain.each(
        filter.mask, [&](const Ground& ground) { ray.cross(scene.terrain, ground, scene.nearby); });
    const BroadPhase& phase = scene.bodies.broad_phase();
    phase.along_segment(from, to, ray.hit().fraction, wanted_by(filter), [&](ProxyId id) {
        ray.offer(Obstacle::of(phase, id));
        return ray.hit().fraction;
    });
    return ray.hit();
}

void find_overlapping(Scene& scene, Rect area, const Filter& filter, std::vector<Ref>& found) {
    const Box box{{area.left, area.top}, {area.right(), area.bottom()}};
    check_range("overlapping", box.low);
    check_range("overlapping", box.high);
    if (area.width >= 0 && area.height >= 0) find(scene, box, filter, found);
}

void find_at(Scene& scene, Vec2 point, const Filter& filter, std::vector<Ref>& found) {
    check_range("at", point);
    find(scene, {point, {next_float(point.x, 1), next_float(point.y, 1)}}, filter, found);
}

} // namespace detail
} // namespace retick
