// Storage: updating, spawning, removing, finding and copying entities, beside EnTT.
#include "bench.hpp"

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <cstring>
#include <malloc.h>
#include <random>

namespace bench {
namespace {

const std::string entt_name = "EnTT " ENTT_VERSION;

struct Mote {
    Vec2 pos;
    Vec2 vel;
    void update(World& w) { pos += vel * w.dt; }
};

struct Position {
    Vec2 value;
};
struct Velocity {
    Vec2 value;
};

struct Ours {
    Playtest game{make_game<Empty, Mote>()};
    std::vector<Ref> handles;

    void spawn() {
        World& w = game.world();
        for (Ref& handle : handles) handle = w.spawn(Mote{{1, 0}, {60, 0}});
    }
    void update() { game.step(); }
    void remove() {
        World& w = game.world();
        for (const Ref handle : handles) w.remove(handle);
        game.step(); // Which compacts.
        verify(w.count<Mote>() == 0, "entities remain");
    }
    float look_up() {
        World& w = game.world();
        float sum = 0;
        for (const Ref handle : handles)
            if (const Mote* mote = w.get<Mote>(handle)) sum += mote->pos.x;
        return sum;
    }
};

struct Theirs {
    entt::registry registry;
    std::vector<entt::entity> handles;

    void spawn() {
        auto& positions = registry.storage<Position>();
        auto& velocities = registry.storage<Velocity>();
        for (entt::entity& handle : handles) {
            handle = registry.create();
            positions.emplace(handle, Vec2{1, 0});
            velocities.emplace(handle, Vec2{60, 0});
        }
    }
    void update() {
        registry.view<Position, const Velocity>().each(
            [](Position& pos, const Velocity& vel) { pos.value += vel.value * (1.0f / 60); });
    }
    void remove() {
        for (const entt::entity handle : handles) registry.destroy(handle);
        verify(registry.storage<Position>().empty(), "entities remain");
    }
    float look_up() {
        const auto& positions = registry.storage<Position>();
        float sum = 0;
        for (const entt::entity handle : handles)
            if (positions.contains(handle)) sum += positions.get(handle).value.x;
        return sum;
    }
};

/// Update, spawn, remove and look-up.
template <class Side> std::array<double, 4> time_storage(std::size_t count) {
    std::array<double, 4> best{1e9, 1e9, 1e9, 1e9};
    for (int run = 0; run < 7; ++run) {
        Side side;
        side.handles.resize(count);
        best[1] = min(best[1], milliseconds([&] { side.spawn(); }));
        best[0] = min(best[0], fastest(10, [&] { side.update(); }));
        std::ranges::shuffle(side.handles, std::mt19937(1));
        best[3] = min(best[3], fastest(3, [&] {
                          verify(side.look_up() == static_cast<float>(11 * count), "a position");
                      }));
        best[2] = min(best[2], milliseconds([&] { side.remove(); }));
    }
    return best;
}

struct Record {
    std::array<float, 16> values;
};

/// EnTT's snapshots go through an archive. This one only copies bytes.
struct Archive {
    std::vector<std::byte> bytes = std::vector<std::byte>(1 << 20);
    std::size_t position = 0;

    struct Writer {
        Archive& archive;
        void operator()(const auto& value) {
            std::memcpy(&archive.bytes[archive.position], &value, sizeof value);
            archive.position += sizeof value;
        }
    };
    struct Reader {
        Archive& archive;
        void operator()(auto& value) {
            std::memcpy(&value, &archive.bytes[archive.position], sizeof value);
            archive.position += sizeof value;
        }
    };
};

} // namespace

void entities(Report& report) {
    // Both sides then reuse memory. Otherwise the times are those of the system clearing pages.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    const std::array names{"update", "spawn", "remove", "lookup"};
    for (const auto& [count, suffix] : {std::pair(1000000, ""), {100000, "-100000"}}) {
        const auto ours = time_storage<Ours>(count);
        const auto theirs = time_storage<Theirs>(count);
        for (std::size_t index = 0; index < names.size(); ++index)
            report.add(
                {join("entities/", names[index], suffix), ours[index], entt_name, theirs[index]});
    }
}

void snapshot(Report& report) {
    constexpr int count = 10000;
    Playtest game(make_game<Empty, Record>());
    entt::registry registry;
    for (int index = 0; index < count; ++index) {
        const Record record{{static_cast<float>(index)}};
        game.world().spawn(record);
        registry.emplace<Record>(registry.create(), record);
    }

    const std::uint64_t hash = game.hash();
    Snapshot saved;
    const double ours = fastest(500, [&] {
        game.save(saved);
        game.restore(saved);
    });
    verify(game.hash() == hash, "the restored world differs");

    Archive archive;
    const double theirs = fastest(200, [&] {
        Archive::Writer writer{archive};
        Archive::Reader reader{archive};
        archive.position = 0;
        entt::snapshot{registry}.get<entt::entity>(writer).get<Record>(writer);
        registry.clear();
        registry.storage<entt::entity>().clear();
        archive.position = 0;
        entt::snapshot_loader{registry}.get<entt::entity>(reader).get<Record>(reader);
    });
    verify(registry.storage<Record>().size() == count, "the restored registry differs");
    report.add({"snapshot/10000", ours, entt_name, theirs});
    report.add(
        {"snapshot/hash-10000", fastest(50, [&] { verify(game.hash() == hash, "the hash"); })});
}

} // namespace bench
