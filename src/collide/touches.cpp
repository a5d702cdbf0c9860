#include "collide/touches.hpp"

#include "collide/sweep.hpp"

#include <iterator>
#include <numeric>
#include <tuple>

namespace retick::detail {
namespace {

/// The bodies that one senses or is sensed by, where there is someone to tell.
Wanted sensed_with(const Traits& own) {
    return {std::rotl(own.layers, 32),
            own.listens() ? Traits::solids | Traits::triggers : Traits::listeners};
}

} // namespace

void Touches::add(const Event& event) { events_.push_back(event); }

void Touches::add_crossings(ProxyId id, const Body& body, Vec2 motion) {
    const BroadPhase& phase = bodies_.broad_phase();
    const Traits own = Traits::of(body, phase.traits(id).listens());
    const BodyKey key = phase.proxy(id).key();
    const Box start = Box::of(body);
    const Box end = Box::around(body.pos + motion, body.size * 0.5f);
    const auto first = std::ssize(events_);
    for (const ProxyId other : phase.near(hull(start, end), sensed_with(own))) {
        const Proxy& proxy = phase.proxy(other);
        const auto entry = sweep(start, motion, proxy.box);
        if (!entry || entry->time < 0 || proxy.slot == key.slot) continue;
        const Vec2 travelled = motion * entry->time;
        const Vec2 point =
            intersection({start.low + travelled, start.high + travelled}, proxy.box).center();
        add({.first = key,
             .second = proxy.key(),
             .point = point,
             .trigger = true,
             .time = entry->time});
    }
    std::ranges::sort(events_.begin() + first, events_.end(), {},
                      [](const Event& event) { return std::pair(event.time, event.second); });
}

void Touches::deliver(World& world) {
    if (bodies_.broad_phase().has_triggers()) find_new_overlaps();
    if (!events_.empty()) {
        mark_repeats();
        deliver_touches(world);
    }
    deliver_leaves(world);
}

// Only a body that moved can have begun an overlap. Looking at more of them, as happens after a
// restore, finds only overlaps that are known.
void Touches::find_new_overlaps() {
    BroadPhase& phase = bodies_.broad_phase();
    const auto first = std::ssize(events_);
    phase.drain_moved([&](ProxyId id) {
        const Proxy& proxy = phase.proxy(id);
        const Traits& own = phase.traits(id);
        for (const ProxyId other_id : phase.near(proxy.box, sensed_with(own))) {
            const Proxy& other = phase.proxy(other_id);
            // One that is still marked as moved will find this pair in its own turn.
            if (other.moved || other.slot == proxy.slot || !overlap(proxy.box, other.box)) continue;
            const Overlap pair{min(proxy.key(), other.key()), max(proxy.key(), other.key())};
            if (std::ranges::binary_search(overlaps_, pair)) continue;
            add({.first = pair.first,
                 .second = pair.second,
                 .point = intersection(proxy.box, other.box).center(),
                 .trigger = true});
        }
    });
    std::ranges::sort(events_.begin() + first, events_.end(), {}, &Event::pair);
}

// Two bodies meet once in a tick, even if each moved into the other. A bounce back to the same
// surface is left out with the rest; the hook still sees the velocity that it left.
void Touches::mark_repeats() {
    order_.resize(events_.size());
    std::iota(order_.begin(), order_.end(), 0u);
    const auto identity = [&](std::uint32_t index) {
        return std::pair(events_[index].pair(), events_[index].trigger);
    };
    std::ranges::sort(order_, {},
                      [&](std::uint32_t index) { return std::pair(identity(index), index); });
    for (std::size_t rank = 0; rank < order_.size(); ++rank) {
        Event& event = events_[order_[rank]];
        event.repeat = (rank > 0 && identity(order_[rank]) == identity(order_[rank - 1])) ||
                       (event.trigger && std::ranges::binary_search(overlaps_, event.pair()));
        event.alive = count_alive(event);
    }
}

void Touches::deliver_touches(World& world) {
    changed_.clear();
    // A hook that moves a body adds events. Those are dropped, so that a tick always ends.
    delivering_.swap(events_);
    for (const Event& event : delivering_) {
        // What an earlier touch used up, such as a coin or a bullet, does not touch again.
        if (event.repeat || count_alive(event) != event.alive) continue;
        if (event.trigger) changed_.push_back(event.pair());
        // Both are told even if one has been removed, so that the order of hooks does not matter,
        // and every leave has had its touch.
        tell(world, &Kind::on_touch, event.first, event.second, event.point, event.normal);
        tell(world, &Kind::on_touch, event.second, event.first, event.point, Vec2{} - event.normal);
    }
    if (changed_.empty()) return;
    std::ranges::sort(changed_);
    merged_.clear();
    std::ranges::merge(overlaps_, changed_, std::back_inserter(merged_));
    overlaps_ = merged_;
}

void Touches::deliver_leaves(World& world) {
    // A leave may remove an entity, whose own overlaps must end before its memory goes.
    while (true) {
        changed_.clear();
        std::erase_if(overlaps_, [&](const Overlap& pair) {
            if (still_overlap(pair)) return false;
            changed_.push_back(pair);
            return true;
        });
        if (changed_.empty()) return;
        for (const auto [first, second] : changed_) {
            const Vec2 point =
                intersection(Box::of(bodies_.body(first)), Box::of(bodies_.body(second))).center();
            tell(world, &Kind::on_leave, first, second, point, {});
            tell(world, &Kind::on_leave, second, first, point, {});
        }
    }
}

void Touches::tell(World& world, Hook hook, BodyKey receiver, BodyKey other, Vec2 point,
                   Vec2 normal) {
    const Place place = store_.place(receiver.slot);
    const Entity entity = store_.entity(place);
    const auto call = entity.pool->kind().*hook;
    if (call == nullptr) return;
    call(entity.data, world,
         {store_.ref(other.slot), point, normal, &bodies_.body(receiver), &bodies_.body(other),
          store_.entity(store_.place(other.slot))});
    bodies_.refresh(place);
}

bool Touches::still_overlap(const Overlap& pair) const {
    const ProxyId first = bodies_.proxy_of(pair.first);
    const ProxyId second = bodies_.proxy_of(pair.second);
    const BroadPhase& phase = bodies_.broad_phase();
    return first != no_proxy && second != no_proxy &&
           sensed_with(phase.traits(first)).takes(phase.traits(second)) &&
           overlap(phase.proxy(first).box, phase.proxy(second).box);
}

int Touches::count_alive(const Event& event) const {
    return (store_.occupied(event.first.slot) ? 1 : 0) +
           (store_.occupied(event.second.slot) ? 1 : 0);
}

} // namespace retick::detail
