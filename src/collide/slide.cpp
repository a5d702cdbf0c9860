#include "collide/slide.hpp"

#include "collide/push_out.hpp"
#include "collide/sweep.hpp"

namespace retick::detail {
namespace {

/// A slide needs a few legs. A ball rattling in a slot could need any number, and loses the rest of
/// its move after this many.
constexpr int max_legs = 32;

/// Over a crest, a walker can rise and then need to fall by a little more than it goes forward.
constexpr float fall_per_step = 2.1f;

/// Never past `to`, which rounding alone would allow.
Vec2 between(Vec2 from, Vec2 to, float t) {
    const Box ends = hull({from, from}, {to, to});
    const Vec2 point = lerp(from, to, t);
    return {clamp(point.x, ends.low.x, ends.high.x), clamp(point.y, ends.low.y, ends.high.y)};
}

AxisIndex axis_of(Vec2 normal) { return abs(normal.x) > abs(normal.y) ? 0 : 1; }

} // namespace

Slide::Slide(Scene& scene, ProxyId id, Body& body, Response response, ProxyId pusher)
    : scene_(scene), solids_(scene.nearby.all), id_(id), body_(body), response_(response),
      pusher_(pusher), probe_(body.shape, body.size, skin_at(body.pos), &scene.nearby.polygons),
      on_foot_(body.grounded) {}

Hit Slide::run(Vec2 goal, std::optional<std::span<const ProxyId>> near) {
    goal_ = goal;
    if (near)
        collect(*near, hull(probe_.box(body_.pos), probe_.box(goal)));
    else
        gather_ahead();
    body_.stuck = false;
    if (pusher_ == no_proxy && inside_any(body_.pos)) push_out();

    const float start = body_.pos.x;
    travel();
    body_.grounded = body_.vel.y >= 0 && supported();
    if (response_ == Response::walk && on_foot_ && !body_.grounded && body_.vel.y >= 0)
        keep_footing(abs(body_.pos.x - start));
    body_.stuck = body_.stuck && inside_any(body_.pos);
    scene_.bodies.refresh(id_, body_);
    return first_;
}

void Slide::collect(std::span<const ProxyId> near, const Box& area) {
    scene_.nearby.clear();
    if (body_.trigger) return;
    const Bodies& bodies = scene_.bodies;
    for (const ProxyId id : near) {
        const Obstacle solid = Obstacle::of(bodies.broad_phase(), id);
        if (solid.key.slot == bodies.proxy(id_).slot) continue;
        if (pusher_ != no_proxy && gives_way(solid)) continue;
        solids_.push_back(solid);
    }
    if (solids_.size() > 1) std::ranges::sort(solids_, {}, &Obstacle::key);
    if (scene_.terrain.possible())
        scene_.terrain.collect(area.grown(probe_.skin), body_.mask, scene_.nearby);
    if (body_.drops) std::erase_if(solids_, [](const Obstacle& solid) { return solid.one_way; });
}

bool Slide::gives_way(const Obstacle& solid) const {
    const Body& other = scene_.bodies.body(solid.key);
    const bool on_top = abs(solid.box.high.y - probe_.box(body_.pos).low.y) <= probe_.skin;
    return solid.id == pusher_ || other.mobile || (on_top && scene_.bodies.can_ride(solid.key));
}

void Slide::gather(const Box& area) {
    collect(scene_.bodies.broad_phase().near(area, {body_.mask}), area);
}

void Slide::gather_ahead() {
    gather(hull(probe_.box(body_.pos), probe_.box(goal_)).grown(2 * probe_.skin));
}

bool Slide::inside_any(Vec2 center) const {
    return std::ranges::any_of(
        solids_, [&](const Obstacle& solid) { return probe_.sunk_in(center, solid); });
}

bool Slide::supported() const {
    return std::ranges::any_of(
        solids_, [&](const Obstacle& solid) { return probe_.stands_on(body_.pos, solid); });
}

void Slide::push_out() {
    const Vec2 start = body_.pos;
    gather(probe_.box(start).grown(push_limit(body_.size) + probe_.skin));
    const auto place = nearest_free_place(probe_, start, solids_);
    body_.stuck = !place;
    if (place) {
        goal_ = *place + rest();
        body_.pos = *place;
    }
    for (const Obstacle& solid : solids_)
        if (probe_.sunk_in(start, solid))
            scene_.touches.add_contact(id_, solid,
                                       intersection(probe_.box(start), solid.box).center(),
                                       normalize(body_.pos - start));
    gather_ahead();
}

void Slide::travel() {
    const Vec2 intended = rest();
    Vec2 previous;
    for (int leg = 0; leg < max_legs && goal_ != body_.pos; ++leg) {
        const auto block = first_block();
        if (!block) return advance(goal_);
        advance_to(*block);
        if (step_over(*block)) continue;
        report(*block);

        const Vec2 normal = block->impact.normal;
        deflect(normal);
        // In a corner, each face would turn the body into the other or back the way it came.
        const bool cornered =
            dot(rest(), previous) < -1e-4f * length(rest()) && block->impact.time == 0;
        const bool turned_back = response_ == Response::slide && dot(rest(), intended) < 0;
        if (response_ != Response::bounce && (cornered || turned_back)) {
            goal_ = body_.pos;
            body_.vel = {0, response_ == Response::walk ? min(body_.vel.y, 0.0f) : 0};
        }
        previous = normal;
        // Only a slide along an axis stays within the area that was searched.
        if (response_ == Response::bounce || normal.x * normal.y != 0) gather_ahead();
    }
}

std::optional<Slide::Block> Slide::first_block() const {
    const Box path = hull(probe_.box(body_.pos), probe_.box(goal_));
    const Obstacle* met = nullptr;
    Impact first{};
    for (const Obstacle& solid : solids_) {
        if (!overlap(path, solid.box)) continue;
        const auto impact = probe_.impact(body_.pos, rest(), solid);
        // A face goes before a corner met at the same time. The corner is then usually the start of
        // the next tile, and no longer in the way.
        if (!impact || (met != nullptr && std::pair(impact->time, impact->corner) >=
                                              std::pair(first.time, first.corner)))
            continue;
        first = *impact;
        met = &solid;
    }
    if (met == nullptr) return {};
    return Block{first, *met};
}

void Slide::advance_to(const Block& block) {
    const auto [time, normal, corner] = block.impact;
    if (time == 0 && !block.solid.one_way) return;
    Vec2 contact = between(body_.pos, goal_, time);
    const AxisIndex axis = axis_of(normal);
    if (probe_.both_boxes(block.solid))
        along(contact, axis) = touching(block.solid.box, axis, along(normal, axis), probe_.half);
    advance(contact);
    left_ *= 1 - time;
}

void Slide::advance(Vec2 target) {
    const Vec2 from = body_.pos;
    const Box start = probe_.box(from);
    // Rounding can leave the target a hair inside a box met at almost the same time. Each
    // correction goes back towards the start, which was free, so this ends.
    for (bool corrected = true; corrected;) {
        corrected = false;
        for (const Obstacle& solid : solids_) {
            if (!overlap(probe_.box(target), solid.box) || !probe_.both_boxes(solid) ||
                solid.one_way || overlap(start, solid.box))
                continue;
            const Vec2 depth = intersection(probe_.box(target), solid.box).size();
            const auto was_apart = [&](AxisIndex axis) {
                return along(start.high, axis) <= along(solid.box.low, axis) ||
                       along(solid.box.high, axis) <= along(start.low, axis);
            };
            const AxisIndex axis = was_apart(0) && (!was_apart(1) || depth.x < depth.y) ? 0 : 1;
            const float side = sign(along(from, axis) - along(target, axis));
            const float back = touching(solid.box, axis, side, probe_.half);
            along(target, axis) = (back - along(from, axis)) * side > 0 ? along(from, axis) : back;
            corrected = true;
        }
    }
    if (scene_.bodies.broad_phase().triggers_concern(body_))
        scene_.touches.add_crossings(id_, body_, target - from);
    body_.pos = target;
}

// Any body steps over what is only a rounding error in its way. A walker also climbs ledges.
bool Slide::step_over(const Block& block) {
    const Box& solid = block.solid.box;
    const bool climbs = response_ == Response::walk && on_foot_ && body_.step > 0 &&
                        !is_floor(block.impact.normal) && block.impact.normal.y <= 0;
    if (!climbs && !probe_.both_boxes(block.solid)) return false;
    const AxisIndex across = climbs ? 1 : 1 - axis_of(block.impact.normal);
    const float side =
        climbs || along(body_.pos, across) < along(solid.center(), across) ? -1.0f : 1.0f;
    Vec2 clear = body_.pos;
    along(clear, across) = touching(solid, across, side, probe_.half);
    const float lift = along(clear - body_.pos, across) * side;
    if (lift <= 0 || lift > 2 * probe_.skin + (climbs ? min(body_.step, body_.size.y) : 0))
        return false;

    gather(hull(probe_.box(body_.pos), probe_.box(goal_)).grown(lift + 2 * probe_.skin));
    if (inside_any(clear)) return false;
    if (climbs || along(rest(), across) == 0)
        along(goal_, across) = along(clear, across) + along(rest(), across);
    body_.pos = clear;
    return true;
}

void Slide::report(const Block& block) {
    const Vec2 normal = block.impact.normal;
    const auto point_on = [&](const Obstacle& solid) {
        return probe_.contact_point(body_.pos, solid, normal);
    };
    if (!first_)
        first_ = {scene_.bodies.store().ref(block.solid.key.slot), point_on(block.solid), normal,
                  1 - left_, block.solid.tile};
    scene_.touches.add_contact(id_, block.solid, point_on(block.solid), normal);
    if (solids_.size() == 1) return;
    // All that the body presses on are touched, such as both blocks under its feet.
    for (const Obstacle& solid : solids_)
        if (scene_.touches.heard(id_, solid) && probe_.rests_on(body_.pos, solid, normal))
            scene_.touches.add_contact(id_, solid, point_on(solid), normal);
}

void Slide::deflect(Vec2 normal) {
    if (response_ == Response::stop) {
        goal_ = body_.pos;
        body_.vel = {};
    } else if (response_ != Response::walk) {
        turn(normal, response_ == Response::bounce ? 2 : 1);
    } else if (is_floor(normal)) {
        // Its pace across stays the same on a slope, and gravity does not slide it down.
        goal_.y = body_.pos.y - rest().x * normal.x / normal.y;
        body_.vel.y = min(body_.vel.y, 0.0f);
        on_foot_ = true;
        climbing_ = normal.x != 0;
    } else {
        if (climbing_) goal_.y = body_.pos.y;
        // A face too steep to stand on is a wall to walk into, and a slide to fall down.
        if (normal.y < 0 && normal.x * rest().x < 0) turn({sign(normal.x), 0}, 1);
        turn(normal, 1);
    }
}

/// Takes `strength` times the part that goes into a face out of the motion and the velocity.
void Slide::turn(Vec2 normal, float strength) {
    goal_ -= normal * (strength * min(dot(rest(), normal), 0.0f));
    body_.vel -= normal * (strength * min(dot(body_.vel, normal), 0.0f));
    if (strength == 1 && normal.x * normal.y == 0)
        along(goal_, axis_of(normal)) = along(body_.pos, axis_of(normal));
}

// A walker that has just left the ground without jumping goes down to it, if it is near.
void Slide::keep_footing(float travelled) {
    goal_ = body_.pos + Vec2{0, travelled * fall_per_step + body_.step + 4 * probe_.skin};
    gather_ahead();
    const auto block = first_block();
    if (!block || !is_floor(block->impact.normal)) return;
    advance_to(*block);
    report(*block);
    body_.vel.y = 0;
    body_.grounded = true;
}

} // namespace retick::detail
