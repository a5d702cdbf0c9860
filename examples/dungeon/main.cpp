// Find the key, then the way out. WASD and the mouse (or the arrows and Ctrl) move, look and fire;
// Space jumps, C crouches and Shift runs; F5 saves and F9 loads. `--painted` starts in a level
// drawn as a picture, and `--mobs N` fills a larger one with a crowd. Friends can join in, with
// --host and --join or from the pause menu.
#include "building.hpp"

struct Dungeon {
    struct Options {
        bool painted = false;
        int mobs = 0;
    } options{};
    int number = 1;
    std::array<Supplies, max_players> supplies{}; // What each came down the stairs with.

    Tilemap map{};
    Timer saved{};
    Menu menu{.pos = {320, 170}, .color = cream, .highlight = gold};

    void start(World& w) {
        if (options.painted && number == 1)
            load_painted(w, map, "keep.png", legend);
        else
            generate_level(w, map, number, clamp(options.mobs, 0, 16000000));
        w.first<Player>()->supplies = supplies[0];
        w.music({"depths.ogg", 0.5f});
    }

    /// Players trade saves, so what the code below takes for granted is checked.
    void on_load(World& w, const SavedEntity& /*old*/) const {
        bool seated = w.count<Player>() > 0;
        w.each<Player>([&](const Player& player) {
            seated = seated && player.seat >= 0 && player.seat < max_players;
        });
        if (!seated || map.layers.size() != 1 || number < 1 || number > 1000000)
            throw Error("it is not of a level that can be played");
    }

    void update(World& w) {
        seat_players(w);
        const bool dead = survivor(w) == nullptr;
        const bool pause = anyone(w, &Controls::pause);
        if (anyone(w, &Controls::quick_load) && w.has_save("quick")) w.load("quick");
        if (anyone(w, &Controls::quick_save) && !dead && !w.paused()) {
            w.save("quick");
            saved = w.timer(1);
        }
        if (w.paused()) {
            const Choice choice =
                menu.choose(w, {dead ? "Try again" : "Resume", "Options", "Online", "Quit"});
            if (choice == "Try again") w.reset(Dungeon{.number = number});
            if (choice == "Options") w.open_options();
            if (choice == "Online") w.open_online();
            if (choice == "Quit") w.quit();
            if (!dead && (pause || choice.back || choice == "Resume")) w.pause(false);
        } else if (pause || dead) {
            w.pause(true);
        } else {
            descend_together(w);
        }
        w.each<Player>([&](Player& player) { player.hunt.follow(map.layers[0], player.body.pos); });
    }

    static bool anyone(const World& w, Button Controls::* button) {
        for (int seat = 0; seat < max_players; ++seat)
            if ((w.input<Controls>(seat).*button).pressed) return true;
        return false;
    }

    static const Player* survivor(const World& w) {
        const Player* found = nullptr;
        w.each<Player>([&](const Player& player) { found = player.dead() ? found : &player; });
        return found;
    }

    /// Newcomers, and the fallen after a while, appear beside a friend. Those who leave vanish.
    void seat_players(World& w) const {
        for (int seat = 0; seat < max_players; ++seat) {
            const Player* old = player_in(w, seat);
            const Player* guide = survivor(w);
            const bool revived = old != nullptr && old->dead() && guide && !w.running(old->hurt);
            if (!w.playing(seat) || (old != nullptr && !revived)) continue;
            guide = guide != nullptr ? guide : w.first<Player>();
            w.spawn(Player{.body = guide->body,
                           .walker = {.angle = guide->walker.angle},
                           .seat = seat,
                           .supplies = revived ? Supplies{50, 10} : supplies[seat],
                           .has_key = guide->has_key});
            if (revived) w.remove(*old);
        }
        w.each<Player>([&](const Player& player) {
            if (!w.playing(player.seat) && w.count<Player>() > 1) w.remove(player);
        });
    }

    void descend_together(World& w) const {
        bool leaving = false;
        w.each<Player>([&](const Player& player) { leaving = leaving || player.leaving; });
        if (!leaving) return;
        Dungeon next{.number = number + 1};
        w.each<Player>([&](const Player& player) {
            if (!player.dead()) next.supplies[player.seat] = player.supplies;
        });
        w.reset(next);
    }

    void draw(Canvas& c) const {
        const World& w = c.world();
        const Player* own = player_in(w, c.player());
        const Player& player = own != nullptr ? *own : *w.first<Player>();
        c.raycast(map.layers[0], player.walker.eye(player.body),
                  {.blocks = blocks, .sky = "sky.png", .fog = Color::hex(0x0c0a18), .sight = 16});

        c.hud();
        const float sway = sin(w.time() * 9) * length(player.walker.moved) * 3;
        const int flash = w.progress(player.reload) < 0.3f ? 1 : 0;
        c.sprite({"wand.png", 2, 1, {.first = flash}}, {400 + sway, 368 + abs(sway)},
                 {.scale = 4, .origin = {0.5f, 1}});
        c.circle({320, 180}, 1.5f, cream);
        c.rect({0, 0, 640, 360}, blood.faded(0.5f - w.progress(player.hurt) / 2));
        draw_supplies(c, player);
        draw_minimap(c, player);

        const TextStyle notice{.color = gold, .align = Align::center};
        if (w.running(player.hint)) c.text("This door needs the key", {320, 120}, notice);
        if (player.dead() && !w.paused()) c.text("You have fallen", {320, 120}, notice);
        if (w.running(saved)) c.text("Quick save", {320, 326}, notice);
        if (w.tick() < 150)
            c.text(join("Depth ", number, ": find the key, then the exit"), {270, 40}, notice);
        if (!w.paused()) return;
        c.rect({0, 0, 640, 360}, Color::black.faded(0.7f));
        c.text(survivor(w) == nullptr ? "You died" : "Paused", {320, 110},
               {40, gold, Align::center});
        menu.draw(c);
        const auto& in = w.input<Controls>();
        c.text(join(c.label(in.quick_save), " saves. ", c.label(in.quick_load), " loads."),
               {320, 300}, {10, cream, Align::center});
    }

    static void draw_supplies(Canvas& c, const Player& player) {
        c.sprite(PickUp{.loot = Loot::potion}.picture(), {24, 336}, {.scale = 2});
        c.text(player.supplies.health, {44, 326},
               {.color = player.supplies.health > 30 ? cream : blood});
        c.sprite(PickUp{.loot = Loot::charges}.picture(), {112, 336}, {.scale = 2});
        c.text(player.supplies.charges, {132, 326}, {.color = cream});
        if (player.has_key) c.sprite(PickUp{.loot = Loot::key}.picture(), {196, 336}, {.scale = 2});
    }

    void draw_minimap(Canvas& c, const Player& player) const {
        constexpr Rect frame{532, 8, 100, 100};
        const TileLayer& plan = map.layers[0];
        const auto mark = [&](Vec2 pos, Vec2 size, Color color) {
            c.rect(Rect::around(frame.center() + (pos - player.body.pos) / 4, size / 4), color);
        };
        c.clip(frame);
        c.rect(frame, Color::black.faded(0.6f));
        const Int2 here = plan.cell_at(player.body.pos);
        for (int y = here.y - 13; y <= here.y + 13; ++y)
            for (int x = here.x - 13; x <= here.x + 13; ++x)
                if (const Tile tile = plan.tiles[{x, y}];
                    tile.id != 0 && tile.shape == TileShape::none)
                    mark(plan.rect({x, y}).center(), plan.cell, cream.faded(0.3f));

        const World& w = c.world();
        for (const Ref near : w.overlapping(Rect::around(player.body.pos, {400, 400}),
                                            {.mask = wall_layer, .triggers = true})) {
            if (const Door* door = w.get<Door>(near))
                mark(door->shut, {14, 14}, door->locked ? gold : Color::gray);
            if (const PickUp* item = w.get<PickUp>(near);
                item != nullptr && item->loot == Loot::key)
                mark(item->body.pos, {20, 20}, gold);
            if (const Exit* exit = w.get<Exit>(near))
                mark(exit->body.pos, {24, 24}, Color::hex(0x48e0d0));
        }
        w.each<Player>([&](const Player& other) {
            if (&other != &player) mark(other.body.pos, {20, 20}, robes[other.seat]);
        });
        const auto corner = [&](float turn, float reach) {
            return frame.center() + direction(player.walker.angle + turn) * reach;
        };
        c.polygon({corner(0, 6), corner(2.4f, 4), corner(-2.4f, 4)}, blood);
        c.unclip();
    }
};

RETICK_GAME(<Dungeon, Door, PickUp, Exit, Player, Mob>({
    .title = "Dungeon",
    .size = {640, 360},
    .controls = Controls{},
}))
