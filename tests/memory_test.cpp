#include "portable/melee.hpp"
#include "support.hpp"

#include <malloc.h>
#include <unistd.h>

namespace {
std::size_t allocations = 0;
}

#ifndef __SANITIZE_ADDRESS__ // Which has an allocator of its own.
void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    return memalign(static_cast<std::size_t>(alignment), size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
#endif

namespace retick {
namespace {

class Memory : public testing::Test {
protected:
    void SetUp() override {
        if (allocations == 0) GTEST_SKIP() << "a sanitizer owns the allocator";
    }

    static double resident_bytes() {
        malloc_trim(0);
        double pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
    }

    /// What each of many entities costs beyond its struct, once they have been ticked and drawn.
    template <class T> static double overhead(int count) {
        mallopt(M_MMAP_THRESHOLD, 1 << 18); // So that outgrown arrays go back to the system.
        Playtest game(make_game<Empty, T>({.size = {8, 8}}));
        const double before = resident_bytes();
        for (int index = 0; index < count; ++index)
            game.world().spawn(T::at({100 + index % 1000 * 20, 100 + index / 1000 * 20}));
        game.step();
        game.draw();
        return (resident_bytes() - before) / count - sizeof(T);
    }
};

struct Mote {
    Vec2 pos;
    static Mote at(Vec2 place) { return {place}; }
    void draw(Canvas& c) const { c.circle(pos, 1, Color::white); }
};

struct Crate {
    Body body;
    static Crate at(Vec2 place) { return {{.pos = place}}; }
    void update(World& w) { w.move(body); }
    void draw(Canvas& c) const { c.rect(body.rect(), Color::white); }
};

TEST_F(Memory, AnEntityCostsAtMost24BytesAndABody48More) {
    for (const int count : {1000000, 1100000, 1600000}) {
        const double entity = overhead<Mote>(count);
        const double body = overhead<Crate>(count) - entity;
        std::printf("%d entities: %.1f bytes each, and %.1f for a body\n", count, entity, body);
        EXPECT_LE(entity, 24);
        EXPECT_LE(body, 48);
    }
}

struct Turret {
    Body body;
    std::size_t seen = 0;

    void update(World& w) {
        if (w.every(0.1f))
            w.spawn(
                melee::Spark{{.pos = body.pos, .vel = {0, 300}, .trigger = true}, w.timer(0.5f)});
        seen += w.overlapping(Rect::around(body.pos, {99, 99})).size();
        seen += w.raycast(body.pos, {}) ? 1 : 0;
        body.vel = {60, 0};
        if (w.tick() % 60 >= 30) body.vel *= -1;
        w.move(body);
        w.play(Tone{});
    }
    void draw(Canvas& c) const {
        c.sort_by_y(-body.pos.y);
        c.text(seen % 10, body.pos);
    }
};

TEST_F(Memory, ASteadyTickAndFrameAllocateNothing) {
    Playtest game(make_game<Empty, Turret, melee::Spark>({.controls = melee::Controls{}}));
    for (int index = 0; index < 200; ++index)
        game.world().spawn(Turret{{.pos = {40 + index % 20 * 25, 40 + index / 20 * 25}}});
    Snapshot snapshot;
    const auto play = [&](int ticks) {
        for (; ticks > 0; --ticks) {
            game.tap(Key::space);
            game.step();
            game.save(snapshot);
            game.draw();
        }
    };
    play(600);
    const std::size_t before = allocations;
    play(300);
    EXPECT_EQ(allocations, before);
}

struct Viewer {
    Tilemap map{.layers = {{.tiles = TileGrid({16, 16})}}};
    Body body{.pos = {100, 100}};
    FirstPerson walker;

    void start(World& /*w*/) { map.layers[0].tiles.fill({0, 0}, {16, 2}, {1, TileShape::solid}); }
    void update(World& w) {
        walker.move(w, body, {.move = {0, -1}, .turn = 1});
        w.emit(body.pos, {});
    }
    void draw(Canvas& c) const { c.raycast(map.layers[0], walker.eye(body), {}); }
};

TEST_F(Memory, ASteadyFirstPersonFrameAllocatesNothing) {
    Playtest game(make_game<Viewer>({.size = {64, 48}}));
    std::size_t before = 0;
    for (int tick = 0; tick < 600; ++tick) {
        if (tick == 400) before = allocations;
        game.step();
        game.draw();
    }
    EXPECT_EQ(allocations, before);
}

struct Gallery {
    static void draw(Canvas& c) {
        static const Mesh sail({{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}});
        c.scene({}, {.shadows = 10});
        c.plane({}, {500, 500});
        c.light({0, 2, 0}, Color::red, 5);
        c.mesh(sail, {});
        for (int knot = 0; knot < 9; ++knot)
            c.knot({knot - 4, 1, 0}, 0.5f, {.color = Color::white.faded(knot % 2 == 0 ? 1 : 0.5f)});
    }
};

TEST_F(Memory, ASteadyFrameInSpaceAllocatesNothing) {
    Playtest game(make_game<Gallery>({.size = {64, 48}}));
    for (int frame = 0; frame < 3; ++frame) game.draw();
    const std::size_t before = allocations;
    game.draw();
    EXPECT_EQ(allocations, before);
}

} // namespace
} // namespace retick
