#include "collide/mover.hpp"

#include "collide/search.hpp"
#include "collide/slide.hpp"

namespace retick::detail {
namespace {

/// What the tiles round a short move are like.
struct Survey {
    bool clear = true; ///< There are none.
    Hit floor{};       ///< Or there is only level, solid ground that the body stands on throughout.
};

HWY_INLINE Survey survey(const Scene& scene, const Body& body, Lanes start, Lanes end, Lanes area) {
    Survey result;
    scene.terrain.each(body.mask, [&](const Ground& ground) {
        const TileLayer& layer = ground.layer;
        const Box cells =
            to_box(hn::Floor(hn::Div(hn::Sub(area, twice(layer.pos)), twice(layer.cell))));
        const Vec2 span = cells.size();
        if (!(max(span.x, span.y) < 8 && abs(cells.low.x) + abs(cells.low.y) < 0x1p24f) ||
            scene.terrain.overhang(ground) != 0) {
            result = {.clear = false};
            return;
        }
        const Int2 first{static_cast<int>(cells.low.x), static_cast<int>(cells.low.y)};
        const Int2 last{static_cast<int>(cells.high.x), static_cast<int>(cells.high.y)};
        unsigned above = 0;
        unsigned below = 0;
        unsigned unlike = 0;
        for (int x = first.x; x <= last.x; ++x) {
            for (int y = first.y; y < last.y; ++y)
                above |= static_cast<unsigned>(layer.tiles[{x, y}].shape);
            const auto shape = static_cast<unsigned>(layer.tiles[{x, last.y}].shape);
            below |= shape;
            unlike |= shape ^ static_cast<unsigned>(TileShape::solid);
        }
        if ((above | below) == 0) return;

        const Box own = to_box(start);
        const Box under = cell_box(layer, {first.x, last.y});
        const Box shared = intersection(own, under);
        const bool level = result.clear && (above | unlike) == 0 && own.high.y == under.low.y &&
                           to_box(end).high.y > under.low.y;
        result = {.clear = false};
        if (!level) return;
        // The body may have begun just past the first of the cells, if it is moving back over it.
        const Int2 cell{shared.size().x > 0 ? first.x : first.x + 1, last.y};
        const Box met = intersection(own, cell_box(layer, cell));
        if (met.size().x > 0)
            result.floor = {scene.bodies.store().ref(ground.slot),
                            met.center(),
                            {0, -1},
                            0,
                            {ground.index, cell}};
    });
    return result;
}

} // namespace

Hit Mover::move(ProxyId id, Body& body, Vec2 offset, Response response) {
    BroadPhase& phase = scene_.bodies.broad_phase();
    const Lanes center = twice(body.pos);
    const Lanes reach = reach_of(body);
    const Lanes start = hn::Add(center, reach);
    Lanes end = hn::Add(hn::Add(center, twice(offset)), reach);
    const bool ordinary = in_range(start) && in_range(end);
    if (!ordinary && (!in_range(start) || !hn::AllTrue(four, hn::IsFinite(end))))
        scene_.bodies.refuse(phase.proxy(id).key(), offset);

    const float skin = skin_at(body.pos);
    const Lanes path = outward(hn::Min(outward(start), outward(end)));
    const auto near = BroadPhase::Search::others(phase, id, hn::Add(path, lanes(0, 0, 0, skin)),
                                                 {body.trigger ? 0 : body.mask});
    if (!near.empty() || phase.has_triggers() || !ordinary || body.platform)
        return move_fully(id, body, offset, response, near);

    Hit floor;
    if (scene_.terrain.possible() && !body.trigger) {
        const Survey tiles =
            survey(scene_, body, start, end,
                   hn::Add(path, hn::Mul(lanes(-1, -1, 1, 1), hn::Set(four, skin))));
        const bool slides = response == Response::slide || response == Response::walk;
        if (!tiles.clear && !(tiles.floor && slides && body.shape == Shape::box &&
                              body.vel.y >= 0 && !phase.traits(id).listens()))
            return move_fully(id, body, offset, response, near);
        floor = tiles.floor;
    }
    if (floor) {
        offset.y = body.vel.y = 0;
        end = hn::Add(hn::Add(center, twice(offset)), reach);
    } else if (response == Response::walk && body.grounded && body.vel.y >= 0) {
        return move_fully(id, body, offset, response, near); // The ground may be just below.
    }
    body.pos += offset;
    body.grounded = static_cast<bool>(floor);
    body.stuck = false;
    body.mobile = true;
    if (keeps_cell(phase.grid(id), phase.proxy(id), end))
        phase.shift(id, to_box(end));
    else
        scene_.bodies.refresh(id, body);
    return floor;
}

HWY_NOINLINE Hit Mover::move_fully(ProxyId id, Body& body, Vec2 offset, Response response,
                                   std::span<const ProxyId> near) {
    body.mobile = !body.platform;
    if (!body.platform) return Slide(scene_, id, body, response).run(body.pos + offset, near);
    platforms_.move(id, body, offset);
    return {};
}

} // namespace retick::detail
