// Where levels come from: a seed, or a picture.
#pragma once

#include "actors.hpp"

constexpr std::array<Legend, 15> legend{{
    {0x000000, stone},
    {0x963c28, brick},
    {0x808080, bars},
    {0xde842c, crate},
    {0xc0c0c0, hall},
    {0xffffff, lit_hall},
    {0x70cc58, yard},
    {0x0000ff, lit_hall, spawn_at<Player>},
    {0xff0000, hall, spawn_at<Mob>},
    {0xff00ff, lit_hall, spawn_at<Exit>},
    {0x00ffff, hall, spawn_at<Door>},
    {0x008080, hall, [](World& w, Vec2 pos) { w.spawn(Door{{.pos = pos}, true}); }},
    {0xffff00, yard, [](World& w, Vec2 pos) { spawn_loot(w, pos, Loot::key); }},
    {0xff8080, hall, [](World& w, Vec2 pos) { spawn_loot(w, pos, Loot::potion); }},
    {0x8080ff, hall, [](World& w, Vec2 pos) { spawn_loot(w, pos, Loot::charges); }},
}};

/// Gives a room its own walls, floor and light. Its middle lines stay clear, for the corridors.
inline void decorate(World& w, TileGrid& tiles, const Maze::Room& room) {
    const auto [left, top] = room.corner;
    const Tile floor = std::array{hall, lit_hall, lit_hall, yard}[w.random_int(0, 3)];
    const Tile wall = w.chance(0.5f) ? stone : brick;
    for (int y = top - 1; y <= top + room.size.y; ++y)
        for (int x = left - 1; x <= left + room.size.x; ++x)
            if (tiles[{x, y}] == stone) tiles.set({x, y}, wall);
    tiles.fill(room.corner, room.size, floor);
    if (floor == yard) return;
    tiles.set(room.corner, crate);
    tiles.set({left + room.size.x - 1, top + room.size.y - 1}, crate);
    tiles.set({left + room.size.x - 2, top + 1}, w.chance(0.5f) ? bars : wall);
}

/// A place in a room, clear of what `decorate` puts there.
inline Vec2 place_in(World& w, const TileLayer& plan, const Maze::Room& room) {
    while (true) {
        const Int2 cell{room.corner.x + w.random_int(0, room.size.x - 1),
                        room.corner.y + w.random_int(0, room.size.y - 1)};
        if (plan.tiles[cell].shape == TileShape::none)
            return w.random_point(Rect::around(plan.rect(cell).center(), {6, 6}));
    }
}

/// With a `crowd`, the level grows to hold that many tame mobs, which pass through each other.
inline void generate_level(World& w, Tilemap& map, int number, int crowd) {
    constexpr int crowd_per_room = 25;
    const int across =
        max(min(2 + number, 8), to_int(ceil(sqrt(static_cast<float>(crowd) / crowd_per_room))));
    Maze maze = generate_maze(w, {across, across}, hall, stone);
    TileLayer& plan = map.layers.emplace_back(TileLayer{.tiles = std::move(maze.tiles)});
    for (const Maze::Room& room : maze.rooms) decorate(w, plan.tiles, room);

    const auto middle = [&](Int2 cell) {
        return plan.rect({cell.x / 10 * 10 + 5, cell.y / 10 * 10 + 5}).center();
    };
    spawn_at<Player>(w, middle(maze.rooms.front().corner));
    w.first<Player>()->walker.angle =
        angle_of(plan.rect(maze.doorways.front().cell).center() - w.first<Player>()->body.pos);
    spawn_at<Exit>(w, middle(maze.rooms.back().corner));
    for (const Maze::Doorway& doorway : maze.doorways) {
        const bool last = &doorway == &maze.doorways.back();
        if (last || (crowd == 0 && w.chance(0.6f)))
            w.spawn(Door{{.pos = plan.rect(doorway.cell).center()}, last});
    }

    const int rooms = across * across;
    spawn_loot(w, place_in(w, plan, maze.rooms[w.random_int(rooms / 2, rooms - 2)]), Loot::key);
    for (int index = 1; index < rooms && crowd == 0; ++index) {
        for (int left = w.random_int(1, 1 + min(number, 4)); left > 0; --left)
            spawn_at<Mob>(w, place_in(w, plan, maze.rooms[index]));
        const Loot loot = w.chance(0.5f) ? Loot::potion : Loot::charges;
        if (w.chance(0.7f)) spawn_loot(w, place_in(w, plan, maze.rooms[index]), loot);
    }
    for (std::int64_t index = 0; index < crowd; ++index) {
        Mob mob{.tame = true};
        mob.body.pos = place_in(w, plan, maze.rooms[index * rooms / crowd]);
        mob.body.mask = wall_layer;
        mob.walker.angle = w.random(-pi, pi);
        w.spawn(mob);
    }
    if (crowd > 0) w.first<Player>()->body.mask = wall_layer;
}
