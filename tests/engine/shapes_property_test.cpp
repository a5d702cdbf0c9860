// Random worlds of tiles, slopes and circles, judged by plain geometry in double precision.
#include "support.hpp"

#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <complex>

namespace retick {
namespace {

using Point = std::complex<double>;

double dot_of(Point a, Point b) { return a.real() * b.real() + a.imag() * b.imag(); }

struct Figure {
    std::vector<Point> corners;
    double radius = 0;

    static Figure of(const Body& body, Vec2 at) {
        const Point center(at.x, at.y);
        const Point half(body.size.x / 2, body.size.y / 2);
        if (body.shape == Shape::circle) return {{center}, half.real()};
        return {{center - half, center + conj(half), center + half, center - conj(half)}};
    }
};

/// How far one must move to be clear of the other: the least overlap along any telling direction.
double depth(const Figure& a, const Figure& b) {
    if (abs(a.corners[0] - b.corners[0]) > 100) return -1;
    std::vector<Point> ways{1};
    for (const Figure* figure : {&a, &b})
        for (std::size_t index = 0; index < figure->corners.size(); ++index)
            ways.push_back(
                (figure->corners[(index + 1) % figure->corners.size()] - figure->corners[index]) *
                Point(0, 1));
    for (const Point from : a.corners)
        for (const Point to : b.corners) ways.push_back(to - from);
    double least = 1e9;
    for (const Point way : ways) {
        if (way == 0.0) continue;
        for (const Point unit : {way / abs(way), -way / abs(way)}) {
            const auto along = [unit](Point corner) { return dot_of(corner, unit); };
            least = min(least, along(std::ranges::max(a.corners, {}, along)) -
                                   along(std::ranges::min(b.corners, {}, along)));
        }
    }
    return least + a.radius + b.radius;
}

struct Land {
    Tilemap map{.layers = {{.tiles = TileGrid({12, 12})}}};
};

struct Thing {
    Body body;
};

struct Listener {
    Body body;
    static void on_touch(World& /*w*/, Touch /*t*/) {}
};

class RandomLand {
public:
    RandomLand(std::uint32_t seed, int last_shape)
        : game(make_game<Land, Thing, Listener>(), {.seed = seed}) {
        TileLayer& layer = game.the<Land>().map.layers[0];
        layer.pos = origin =
            w.chance(0.3f) ? Vec2{w.random_int(-4000, 4000), w.random_int(-4000, 4000)} : Vec2{};
        for (int left = 45; left > 0; --left) {
            const Int2 cell{w.random_int(0, 11), w.random_int(0, 11)};
            const Tile tile{1, static_cast<TileShape>(w.random_int(1, last_shape)),
                            static_cast<std::uint8_t>(w.random_int(0, 7))};
            if (layer.tiles[cell].id != 0) continue;
            layer.tiles.set(cell, tile);
            if (tile.shape != TileShape::one_way)
                solids.push_back(figure_of(tile, layer.rect(cell)));
        }
    }

    static Figure figure_of(Tile tile, Rect cell) {
        const double left = tile.shape == TileShape::solid         ? 0
                            : tile.shape == TileShape::gentle_high ? 0.5
                                                                   : 1;
        Figure figure{
            {{0, left}, {1, tile.shape == TileShape::gentle_low ? 0.5 : 0}, {1, 1}, {0, 1}}};
        for (Point& corner : figure.corners) {
            if ((tile.flips & Tile::transpose) != 0) corner = {corner.imag(), corner.real()};
            if ((tile.flips & Tile::flip_x) != 0) corner.real(1 - corner.real());
            if ((tile.flips & Tile::flip_y) != 0) corner.imag(1 - corner.imag());
            corner = corner * 16.0 + Point(cell.left, cell.top);
        }
        return figure;
    }

    Vec2 point() { return origin + w.random_point({0, 0, 192, 192}); }

    Body body() {
        const auto side = static_cast<float>(w.random_int(2, 20));
        if (w.chance(0.5f)) return {.pos = point(), .size = {side, side}, .shape = Shape::circle};
        return {
            .pos = point(), .size = {side, w.random_int(2, 20)}, .step = w.chance(0.5f) ? 5.0f : 0};
    }

    double deepest(const Figure& figure) const {
        double most = -1;
        for (const Figure& solid : solids) most = max(most, depth(figure, solid));
        return most;
    }

    Playtest game;
    World& w = game.world();
    Vec2 origin;
    std::vector<Figure> solids;
};

constexpr double tolerance = 0.004;
constexpr int every_shape = static_cast<int>(TileShape::gentle_high);

RC_GTEST_PROP(RandomLand, NoMoveEndsInsideOrPassesThroughAnyShape, (std::uint32_t seed)) {
    RandomLand land(seed, every_shape);
    World& w = land.w;
    for (int left = 6; left > 0; --left) {
        const Body rock = land.body();
        w.spawn(Thing{rock});
        land.solids.push_back(Figure::of(rock, rock.pos));
    }
    Body& body = *w.get<Body>(w.spawn(Thing{land.body()}));
    for (int round = 0; round < 120; ++round) {
        if (round % 20 == 0) body = land.body();
        w.move_by(body, {});
        if (body.stuck) continue;
        const Vec2 start = body.pos;
        const auto response = static_cast<Response>(w.random_int(0, 3));
        const Vec2 way = w.random_direction();
        w.move_by(body, way * pow(2.0f, w.random(-3, 6)), response);
        RC_ASSERT(!body.stuck);
        RC_ASSERT(land.deepest(Figure::of(body, body.pos)) < tolerance);
        for (int part = 1; response == Response::stop && part < 16; ++part)
            RC_ASSERT(land.deepest(Figure::of(
                          body, lerp(start, body.pos, static_cast<float>(part) / 16))) < tolerance);
    }
}

RC_GTEST_PROP(RandomLand, RaysAndAreasAgreeWithGeometry, (std::uint32_t seed)) {
    RandomLand land(seed, every_shape);
    TileGrid& tiles = land.game.the<Land>().map.layers[0].tiles;
    for (int cell = 0; cell < 144; ++cell)
        if (tiles[{cell % 12, cell / 12}].shape == TileShape::one_way)
            tiles.set({cell % 12, cell / 12}, {});
    for (int round = 0; round < 30; ++round) {
        const Body area{.pos = land.point(), .size = {9, 5}};
        const double inside = land.deepest(Figure::of(area, area.pos));
        if (abs(inside) > tolerance)
            RC_ASSERT(land.w.overlapping(area.rect()).empty() == (inside < 0));
        if (inside > -tolerance) continue;

        const Hit hit = land.w.raycast(area.pos, land.point());
        const auto depth_at = [&](Vec2 point) { return land.deepest({{{point.x, point.y}}}); };
        if (hit) RC_ASSERT(abs(depth_at(hit.point)) < tolerance);
        for (int part = 1; part < 40; ++part)
            RC_ASSERT(depth_at(lerp(area.pos, hit.point, static_cast<float>(part) / 40)) <
                      tolerance);
    }
}

// A body that hears of its touches always takes the slide loop, and one that does not may not.
RC_GTEST_PROP(RandomLand, TheShortCutsGiveWhatTheSlideLoopDoes, (std::uint32_t seed)) {
    RandomLand land(seed, static_cast<int>(TileShape::one_way));
    World& w = land.w;
    land.game.the<Land>().map.layers[0].tiles.fill({0, 11}, {12, 1}, {1, TileShape::solid});
    const Body start{.pos = land.point(), .size = {12, 14}, .layer = 0};
    Body& quick = *w.get<Body>(w.spawn(Thing{start}));
    Body& full = *w.get<Body>(w.spawn(Listener{start}));
    const Response response = w.chance(0.5f) ? Response::walk : Response::slide;
    float pace = 0;
    for (int tick = 0; tick < 400; ++tick) {
        if (w.chance(0.05f)) pace = static_cast<float>(w.random_int(-4, 4) * 30);
        quick.vel = full.vel = {pace, quick.grounded && w.chance(0.03f) ? -300 : quick.vel.y + 15};
        const Hit a = w.move(quick, response);
        const Hit b = w.move(full, response);
        RC_ASSERT(std::tuple(quick.pos.x, quick.pos.y, quick.vel.x, quick.vel.y, quick.grounded) ==
                  std::tuple(full.pos.x, full.pos.y, full.vel.x, full.vel.y, full.grounded));
        RC_ASSERT(std::tuple(a.point.x, a.point.y, a.normal.y, a.fraction, a.tile.cell.x) ==
                  std::tuple(b.point.x, b.point.y, b.normal.y, b.fraction, b.tile.cell.x));
    }
}

} // namespace
} // namespace retick
