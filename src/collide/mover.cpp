#include "collide/mover.hpp"

namespace retick::detail {
namespace {

/// A slide needs three legs at most. A ball rattling in a slot could need any number, and loses the
/// rest of its move after this many.
constexpr int max_legs = 32;

/// Gaps and steps this small are rounding errors: they neither break contact with the ground nor
/// stop a slide. It is two to four float steps, but no less than a large solid's edge may be off.
float skin_at(Vec2 pos) { return max(0x1p-10f, max(abs(pos.x), abs(pos.y)) * 0x1p-22f); }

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
    Vec2 rest;      ///< The motion still to make.
    float left = 1; ///< The same as a fraction of the whole.
    Hit first{};

    Box box() const { return Box::around(body.pos, half); }
};

Hit Mover::move(ProxyId id, Body& body, Vec2 offset, Response response) {
    Move move{id, body, response, body.size * 0.5f, skin_at(body.pos), offset};
    if (!Bodies::in_range(move.box()) || (offset.x - offset.x) + (offset.y - offset.y) != 0)
        bodies_.refuse(bodies_.proxy(id).key(), offset);

    body.grounded = false;
    body.stuck = false;
    gather_ahead(move);
    if (solids_.empty())
        advance(move, body.pos + offset);
    else
        slide(move);
    bodies_.refresh(id, body);
    return move.first;
}

void Mover::gather(const Move& move, const Box& area) {
    solids_.clear();
    if (move.body.trigger) return;
    const Layers mask = move.body.mask;
    const auto stops = [mask](const Traits& other) {
        return !other.trigger && (other.layer & mask) != 0;
    };
    const std::uint32_t own_slot = bodies_.proxy(move.id).slot;
    for (const ProxyId id : bodies_.broad_phase().near(area, stops)) {
        const Proxy& proxy = bodies_.proxy(id);
        if (proxy.slot != own_slot) solids_.push_back({proxy.box, id, proxy.key()});
    }
}

void Mover::gather_ahead(const Move& move) {
    const Box end = Box::around(move.body.pos + move.rest, move.half);
    gather(move, hull(move.box(), end).grown(2 * move.skin));
    if (solids_.size() > 1) std::ranges::sort(solids_, {}, &Obstacle::key);
}

void Mover::slide(Move& move) {
    Body& body = move.body;
    if (inside_any(move.box())) push_out(move);

    for (int leg = 0; leg < max_legs && move.rest != Vec2{}; ++leg) {
        const auto impact = first_impact(move);
        if (!impact) {
            advance(move, body.pos + move.rest);
            break;
        }
        const auto [time, axis, corner] = impact->entry;
        const float side = -sign(along(move.rest, axis));
        if (time > 0) {
            Vec2 contact = body.pos + move.rest * time;
            along(contact, axis) = touching(impact->solid->box, axis, side, move.half);
            advance(move, contact);
            move.rest *= 1 - time;
            move.left *= 1 - time;
        }
        if (step_over(move, *impact)) continue;
        report(move, impact->solid, axis_normal(axis, side));

        float& speed = along(body.vel, axis);
        if (move.response == Response::stop) {
            body.vel = move.rest = {};
        } else if (move.response == Response::slide) {
            along(move.rest, axis) = 0;
            if (speed * side < 0) speed = 0;
        } else {
            along(move.rest, axis) *= -1;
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
    if (place) move.body.pos = *place;

    std::erase_if(solids_, [&](const Obstacle& solid) { return !overlap(start, solid.box); });
    std::ranges::sort(solids_, {}, &Obstacle::key);
    for (const Obstacle& solid : solids_)
        touches_.add_contact(move.id, solid.id, intersection(start, solid.box).center(), normal);
    gather_ahead(move);
}

std::optional<Mover::Impact> Mover::first_impact(const Move& move) const {
    const Box box = move.box();
    std::optional<Impact> first;
    for (const Obstacle& solid : solids_) {
        const auto entry = blocks(box, move.rest, solid.box);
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
    if (along(move.rest, across) != 0) return false;
    const Box& solid = impact.solid->box;
    const float side = along(move.body.pos, across) < along(solid.center(), across) ? -1.0f : 1.0f;
    Vec2 clear = move.body.pos;
    along(clear, across) = touching(solid, across, side, move.half);
    if (abs(along(clear - move.body.pos, across)) > move.skin ||
        inside_any(Box::around(clear, move.half)))
        return false;
    move.body.pos = clear;
    return true;
}

void Mover::report(Move& move, const Obstacle* met, Vec2 normal) {
    // All that the body presses on are touched, such as both blocks under its feet.
    const Box box = move.box();
    for (const Obstacle& solid : solids_) {
        if (&solid != met && !blocks(box, normal * -move.skin, solid.box)) continue;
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
        return blocks(box, {0, move.skin}, solid.box).has_value();
    });
}

} // namespace retick::detail
