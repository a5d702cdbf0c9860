#include "collide/mover.hpp"

#include "collide/search.hpp"

namespace retick::detail {
namespace {

/// A slide needs three legs at most. A ball rattling in a slot could need any number, and loses the
/// rest of its move after this many.
constexpr int max_legs = 32;

/// Gaps and steps this small are rounding errors: they neither break contact with the ground nor
/// stop a slide. It is two to four float steps, but no less than a large solid's edge may be off.
float skin_at(Vec2 pos) { return max(0x1p-10f, max(abs(pos.x), abs(pos.y)) * 0x1p-22f); }

/// Never past `to`, which rounding alone would allow.
Vec2 between(Vec2 from, Vec2 to, float t) {
    const Box ends = hull({from, from}, {to, to});
    const Vec2 point = lerp(from, to, t);
    return {clamp(point.x, ends.low.x, ends.high.x), clamp(point.y, ends.low.y, ends.high.y)};
}

/// A body stuck in a solid can move any way but deeper.
std::optional<Entry> deepening(const Box& box, Vec2 motion, const Box& solid) {
    const Vec2 inward = solid.center() - box.center();
    const Vec2 depth = (box.size() + solid.size()) * 0.5f - Vec2{abs(inward.x), abs(inward.y)};
    const AxisIndex axis = depth.x < depth.y ? 0 : 1;
    if (along(inward, axis) * along(motion, axis) <= 0) return {};
    return Entry{0, axis, false};
}

std::optional<Entry> blocks(const Box& box, Vec2 motion, const Box& solid) {
    const auto entry = sweep(box, motion, solid);
    return entry && entry->time < 0 ? deepening(box, motion, solid) : entry;
}

} // namespace

struct Mover::Move {
    ProxyId id;
    Body& body;
    Response response;
    Vec2 half;
    float skin;
    Vec2 goal;      ///< Where the centre would end if nothing more were in the way.
    float left = 1; ///< The fraction of the move that is still to make.
    Hit first{};

    Vec2 rest() const { return goal - body.pos; }
    Box box() const { return Box::around(body.pos, half); }
};

Hit Mover::move(ProxyId id, Body& body, Vec2 offset, Response response) {
    BroadPhase& phase = bodies_.broad_phase();
    const Lanes center = twice(body.pos);
    const Lanes reach = reach_of(body);
    const Lanes start = hn::Add(center, reach);
    const Lanes end = hn::Add(hn::Add(center, twice(offset)), reach);
    const Lanes path = outward(hn::Min(outward(start), outward(end)));
    const bool ordinary = in_range(start) && in_range(end);
    if (!ordinary && (!in_range(start) || !hn::AllTrue(four, hn::IsFinite(end))))
        bodies_.refuse(phase.proxy(id).key(), offset);
    body.grounded = false;
    body.stuck = false;

    // Most moves meet nothing, and take this way.
    const Lanes area = hn::Add(path, lanes(0, 0, 0, skin_at(body.pos)));
    const auto near = BroadPhase::Search::others(phase, id, area, {body.trigger ? 0 : body.mask});
    if (!near.empty() || phase.has_triggers() || !ordinary)
        return move_among(near, id, body, offset, response);
    body.pos += offset;
    if (keeps_cell(phase.grid(id), phase.proxy(id), end))
        phase.shift(id, to_box(end));
    else
        bodies_.refresh(id, body);
    return {};
}

HWY_NOINLINE Hit Mover::move_among(std::span<const ProxyId> near, ProxyId id, Body& body,
                                   Vec2 offset, Response response) {
    Move move{id, body, response, body.size * 0.5f, skin_at(body.pos), body.pos + offset};
    collect(move, near);
    slide(move);
    bodies_.refresh(id, body);
    return move.first;
}

void Mover::collect(const Move& move, std::span<const ProxyId> near) {
    solids_.clear();
    const std::uint32_t own_slot = bodies_.proxy(move.id).slot;
    for (const ProxyId id : near) {
        const Proxy& proxy = bodies_.proxy(id);
        if (proxy.slot != own_slot) solids_.push_back({proxy.box, id, proxy.key()});
    }
    if (solids_.size() > 1) std::ranges::sort(solids_, {}, &Obstacle::key);
}

void Mover::gather(const Move& move, const Box& area) {
    collect(move, bodies_.broad_phase().near(area, {move.body.mask}));
}

void Mover::gather_ahead(const Move& move) {
    gather(move, hull(move.box(), Box::around(move.goal, move.half)).grown(2 * move.skin));
}

void Mover::slide(Move& move) {
    Body& body = move.body;
    if (inside_any(move.box())) push_out(move);

    for (int leg = 0; leg < max_legs && move.goal != body.pos; ++leg) {
        const auto impact = first_impact(move);
        if (!impact) {
            advance(move, move.goal);
            break;
        }
        const auto [time, axis, corner] = impact->entry;
        const float side = -sign(along(move.rest(), axis));
        if (time > 0) {
            Vec2 contact = between(body.pos, move.goal, time);
            along(contact, axis) = touching(impact->solid->box, axis, side, move.half);
            advance(move, contact);
            move.left *= 1 - time;
        }
        const ProxyId met = impact->solid->id;
        if (step_over(move, *impact)) continue;
        report(move, met, axis_normal(axis, side));

        float& speed = along(body.vel, axis);
        if (move.response == Response::stop) {
            body.vel = {};
            move.goal = body.pos;
        } else if (move.response == Response::slide) {
            along(move.goal, axis) = along(body.pos, axis);
            if (speed * side < 0) speed = 0;
        } else {
            along(move.goal, axis) = along(body.pos - move.rest(), axis);
            if (speed * side < 0) speed = -speed;
            gather_ahead(move); // A slide stays within the area first searched; a bounce does not.
        }
    }
    body.grounded = body.vel.y >= 0 && supported(move);
    body.stuck = body.stuck && inside_any(move.box());
}

void Mover::push_out(Move& move) {
    const Box start = move.box();
    gather(move, start.grown(push_limit(move.body.size) + move.skin));
    const auto place = nearest_free_place(move.body.pos, move.half, solids_);
    const Vec2 normal = place ? normalize(*place - move.body.pos) : Vec2{};
    move.body.stuck = !place;
    if (place) {
        move.goal = *place + move.rest();
        move.body.pos = *place;
    }

    std::erase_if(solids_, [&](const Obstacle& solid) { return !overlap(start, solid.box); });
    std::ranges::sort(solids_, {}, &Obstacle::key);
    for (const Obstacle& solid : solids_)
        touches_.add_contact(move.id, solid.id, intersection(start, solid.box).center(), normal);
    gather_ahead(move);
}

std::optional<Mover::Impact> Mover::first_impact(const Move& move) const {
    const Box box = move.box();
    const Box path = hull(box, Box::around(move.goal, move.half));
    std::optional<Impact> first;
    for (const Obstacle& solid : solids_) {
        if (!overlap(path, solid.box)) continue;
        const auto entry = blocks(box, move.rest(), solid.box);
        if (!entry) continue;
        // A face goes before a corner met at the same time. The corner is then usually the start of
        // the next tile, and no longer in the way.
        if (!first || std::pair(entry->time, entry->corner) <
                          std::pair(first->entry.time, first->entry.corner))
            first = {*entry, &solid};
    }
    return first;
}

void Mover::advance(Move& move, Vec2 target) {
    const Box start = move.box();
    const Vec2 from = move.body.pos;
    // Rounding can leave the target a hair inside something met at almost the same time. Each
    // correction goes back towards the start, which was free, so this ends.
    for (bool corrected = true; corrected;) {
        corrected = false;
        for (const Obstacle& solid : solids_) {
            if (!overlap(Box::around(target, move.half), solid.box) || overlap(start, solid.box))
                continue;
            const Box depth = intersection(Box::around(target, move.half), solid.box);
            const auto was_apart = [&](AxisIndex axis) {
                return along(start.high, axis) <= along(solid.box.low, axis) ||
                       along(solid.box.high, axis) <= along(start.low, axis);
            };
            const AxisIndex axis =
                was_apart(0) && (!was_apart(1) || depth.size().x < depth.size().y) ? 0 : 1;
            const float side = sign(along(from, axis) - along(target, axis));
            const float back = touching(solid.box, axis, side, move.half);
            along(target, axis) = (back - along(from, axis)) * side > 0 ? along(from, axis) : back;
            corrected = true;
        }
    }
    if (bodies_.broad_phase().has_triggers())
        touches_.add_crossings(move.id, move.body, target - from);
    move.body.pos = target;
}

bool Mover::step_over(Move& move, const Impact& impact) {
    const AxisIndex across = 1 - impact.entry.axis;
    const Box solid = impact.solid->box;
    const float side = along(move.body.pos, across) < along(solid.center(), across) ? -1.0f : 1.0f;
    Vec2 clear = move.body.pos;
    along(clear, across) = touching(solid, across, side, move.half);
    const float lift = along(clear - move.body.pos, across) * side;
    if (lift <= 0 || lift > move.skin) return false;
    gather_ahead(move);
    if (inside_any(Box::around(clear, move.half))) return false;
    if (along(move.rest(), across) == 0) along(move.goal, across) = along(clear, across);
    move.body.pos = clear;
    return true;
}

void Mover::report(Move& move, ProxyId met, Vec2 normal) {
    // All that the body presses on are touched, such as both blocks under its feet.
    const Box box = move.box();
    const Box pressed = hull(box, {box.low - normal * move.skin, box.high - normal * move.skin});
    for (const Obstacle& solid : solids_) {
        if (solid.id != met && !overlap(pressed, solid.box)) continue;
        const Vec2 point = intersection(box, solid.box).center();
        if (!move.first)
            move.first = {bodies_.store().ref(solid.key.slot), point, normal, 1 - move.left};
        touches_.add_contact(move.id, solid.id, point, normal);
    }
}

bool Mover::inside_any(const Box& box) const {
    return std::ranges::any_of(solids_,
                               [&](const Obstacle& solid) { return overlap(box, solid.box); });
}

bool Mover::supported(const Move& move) const {
    const Box box = move.box();
    return std::ranges::any_of(solids_, [&](const Obstacle& solid) {
        return overlap({{box.low.x, box.high.y}, {box.high.x, box.high.y + move.skin}}, solid.box);
    });
}

} // namespace retick::detail
