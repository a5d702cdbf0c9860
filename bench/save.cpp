// Saving and loading a whole world, beside the same data as JSON. Both sides go through a file.
// Retick also compresses, checks and flushes its file to the disk, and files the bodies it loads.
#include "bench.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace retick {

void to_json(nlohmann::json& json, const Vec2& v) { json = {v.x, v.y}; }
void from_json(const nlohmann::json& json, Vec2& v) {
    v = {json[0].get<float>(), json[1].get<float>()};
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ref, slot, generation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Body, pos, size, vel, layer, mask, step, shape, trigger, one_way,
                                   platform, drops, grounded, stuck, mobile)

} // namespace retick

namespace bench {
namespace {

struct Creature {
    Body body;
    int health = 0;
    Ref target{};
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Creature, body, health, target)

struct Controls {
    Button rewind{Key::r};
};

void fill(World& w, int count) {
    const float side = sqrt(2560 * static_cast<float>(count));
    Ref last;
    for (; count > 0; --count)
        last = w.spawn(
            Creature{{.pos = w.random_point({0, 0, side, side}), .vel = w.random_direction() * 120},
                     w.random_int(1, 100),
                     last});
}

void save_and_load(Report& report, int count, const std::string& suffix, bool with_peer) {
    const std::string path = BUILD_FOLDER "/bench.save";
    const GameDefinition game = make_game<Empty, Creature>();
    Playtest saved(game);
    fill(saved.world(), count);
    Result write{"save/write" + suffix, fastest(5, [&] { saved.save(path); })};
    Result read{"save/read" + suffix, least(5, [&] {
                    Playtest loaded(game);
                    const double time = milliseconds([&] { loaded.load(path); });
                    verify(loaded.hash() == saved.hash(), "the loaded world differs");
                    return time;
                })};

    if (with_peer) {
        std::vector<Creature> creatures;
        saved.world().each<Creature>([&](const Creature& one) { creatures.push_back(one); });
        write.peer = read.peer = "nlohmann_json";
        write.peer_ms =
            fastest(3, [&] { std::ofstream(path) << nlohmann::json(creatures).dump(); });
        std::vector<Creature> loaded;
        read.peer_ms = fastest(3, [&] {
            std::string text(std::filesystem::file_size(path), '\0');
            std::ifstream(path).read(text.data(), std::ssize(text));
            nlohmann::json::parse(text).get_to(loaded);
        });
        verify(loaded.back().body.pos == creatures.back().body.pos, "the JSON differs");
    }
    std::filesystem::remove(path);
    report.add(write);
    report.add(read);
}

void rewind(Report& report, int count) {
    Playtest game(
        make_game<Empty, Creature>({.controls = Controls{}, .rewind = &Controls::rewind}));
    fill(game.world(), count);
    report.add({join("save/rewind-keep-", count), per_tick(game, 10, 100)});
    game.hold(Key::r);
    report.add({join("save/rewind-back-", count), per_tick(game, 0, 100)});
    verify(game.world().tick() == 10, "the past ran out");
}

} // namespace

void save(Report& report) {
    save_and_load(report, 100000, "", true);
    save_and_load(report, 1000000, "-1000000", false);
    for (const int count : {1000, 10000}) rewind(report, count);
}

} // namespace bench
