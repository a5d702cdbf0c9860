#include "collide/mover.hpp"

#include "collide/search.hpp"
#include "collide/slide.hpp"
#include "collide/tile_rows.hpp"

namespace retick::detail {

namespace {

HWY_INLINE Lanes edges_at(const Body& body, Vec2 offset) {
    return hn::Add(hn::Add(twice(body.pos), twice(offset)), reach_of(body));
}

HWY_INLINE Lanes path_between(Lanes start, Lanes end) {
    return outward(hn::Min(outward(start), outward(end)));
}

HWY_INLINE void arrive(Bodies& bodies, ProxyId id, Body& body, Vec2 offset, bool grounded) {
    BroadPhase& phase = bodies.broad_phase();
    const Lanes end = edges_at(body, offset);
    body.pos += offset;
    body.grounded = grounded;
    body.stuck = false;
    body.mobile = true;
    if (keeps_cell(phase.grid(id), phase.proxy(id), end))
        phase.shift(id, to_box(end));
    else
        bodies.refresh(id, body);
}

} // namespace

Hit Mover::move(ProxyId id, Body& body, Vec2 offset, Response response) {
    BroadPhase& phase = scene_.bodies.broad_phase();
    const Lanes start = hn::Add(twice(body.pos), reach_of(body));
    const Lanes end = edges_at(body, offset);
    const bool ordinary = in_range(start) && in_range(end);
    if (!ordinary && (!in_range(start) || !hn::AllTrue(four, hn::IsFinite(end))))
        scene_.bodies.refuse(phase.proxy(id).key(), offset);

    const Lanes area = hn::Add(path_between(start, end), lanes(0, 0, 0, skin_at(body.pos)));
    const auto near = BroadPhase::Search::others(phase, id, area, {body.trigger ? 0 : body.mask});
    if (!near.empty() || phase.triggers_concern(body) || !ordinary || body.platform)
        return move_fully(id, body, offset, response, near);
    if (scene_.terrain.possible() && !body.trigger)
        return move_over_tiles(id, body, offset, response);
    if (response == Response::walk && body.grounded && body.vel.y >= 0)
        return move_fully(id, body, offset, response, {}); // The ground may be just below.
    arrive(scene_.bodies, id, body, offset, false);
    return {};
}

// Whether a body is in the air or on the ground is a coin toss, so this works both out in bits and
// branches only on whether it is neither.
HWY_NOINLINE HWY_FLATTEN Hit Mover::move_over_tiles(ProxyId id, Body& body, Vec2 offset,
                                                    Response response) {
    int grounds = 0;
    Ground ground{};
    scene_.terrain.each(body.mask, [&](const Ground& one) {
        ground = one;
        ++grounds;
    });
    if (grounds != 1 || scene_.terrain.overhang(ground) != 0)
        return move_fully(id, body, offset, response, {});
    const TileLayer& layer = *ground.layer;
    const Lanes start = hn::Add(twice(body.pos), reach_of(body));
    const Lanes end = edges_at(body, offset);
    const Lanes area = hn::Add(path_between(start, end),
                               hn::Mul(lanes(-1, -1, 1, 1), hn::Set(four, skin_at(body.pos))));
    const auto cells = small_range(layer, area);
    if (!cells) return move_fully(id, body, offset, response, {});

    const TileRows rows(layer.tiles, cells->first, cells->last);
    const Box inner{cell_box(layer, cells->first).high, cell_box(layer, cells->last).low};
    const auto bit = [](bool condition) { return static_cast<unsigned>(condition); };
    const auto solid_under = [&](const Box& box) {
        return rows.solid_below & ~bit(box.low.x >= inner.low.x) &
               ~(bit(box.high.x <= inner.high.x) << (cells->last.x - cells->first.x));
    };
    const Box from = to_box(start);
    const Box to = to_box(end);
    const unsigned holding = solid_under(from);
    const unsigned stands = bit(holding != 0) & bit(from.high.y == inner.high.y) &
                            bit(to.high.y > inner.high.y) & bit(body.vel.y >= 0) &
                            bit(rows.solid_below == rows.shaped_below);
    const unsigned grounded = stands & bit(solid_under(to) != 0);
    const bool may_stand = (response == Response::slide || response == Response::walk) &&
                           body.shape == Shape::box && abs(offset.x) < layer.cell.x / 2 &&
                           !scene_.bodies.broad_phase().traits(id).listens();
    const unsigned seeks = bit(response == Response::walk) & (bit(body.grounded) | stands) &
                           bit(body.vel.y >= 0) & ~grounded;
    if ((rows.shaped_above | rows.shaped_below * (1 - (stands & bit(may_stand))) | seeks) != 0)
        return move_fully(id, body, offset, response, {});

    const auto held = static_cast<float>(static_cast<int>(stands));
    offset.y -= offset.y * held;
    body.vel.y -= body.vel.y * held;
    arrive(scene_.bodies, id, body, offset, grounded != 0);

    const int met = static_cast<int>(stands);
    const Int2 cell{cells->first.x + std::countr_zero(holding | 0x100), cells->last.y};
    const Ref owner = scene_.bodies.store().ref(ground.slot);
    return {{owner.slot * stands, owner.generation * stands},
            intersection(from, cell_box(layer, cell)).center() * held + Vec2{},
            {0, 0 - held},
            1 - held,
            {(ground.index + 1) * met - 1, {cell.x * met, cell.y * met}}};
}

HWY_NOINLINE Hit Mover::move_fully(ProxyId id, Body& body, Vec2 offset, Response response,
                                   std::span<const ProxyId> near) {
    body.mobile = !body.platform;
    if (!body.platform) return Slide(scene_, id, body, response).run(body.pos + offset, near);
    platforms_.move(id, body, offset);
    return {};
}

} // namespace retick::detail
