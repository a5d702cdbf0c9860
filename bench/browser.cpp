// Whole frames in Chromium, beside the same frames here with vectors no wider than a browser's.
#include "bench.hpp"

#include <hwy/targets.h>
#include <nlohmann/json.hpp>

#include <cstdio>

namespace bench {
namespace {

double time_natively(const std::string& work) {
    hwy::DisableTargets(HWY_AVX2 | (HWY_AVX2 - 1)); // Wider sets have lower bits.
    Playtest game(make_game<Workload, Wall, Wanderer, Disc, Corridors>(),
                  {.options = {{"work", work}}});
    const auto run = [&](int frames) {
        return milliseconds([&] {
                   for (int left = frames; left > 0; --left) {
                       game.step();
                       game.draw();
                   }
               }) /
               frames;
    };
    run(60);
    const double time = least(5, [&] { return run(48); });
    hwy::DisableTargets(0);
    return time;
}

} // namespace

void browser(Report& report) {
    constexpr const char* command = "'" SOURCE_FOLDER "/scripts/browser.sh' bench";
    // NOLINTNEXTLINE(*-command-processor): the command is the project's own.
    const std::unique_ptr<FILE, int (*)(FILE*)> script(popen(command, "r"), pclose);
    const auto times = nlohmann::json::parse(script.get(), nullptr, false);
    verify(times.is_object(), "the browser gave no times");
    for (const char* work : {"crowd", "plain", "rotated", "raycast"})
        report.add({join("browser/", work), times[work], "native, 128-bit", time_natively(work)});
    report.add({"browser/crowd-phaser", times["crowd"], "Phaser 3.90 Arcade", times["phaser"]});
}

} // namespace bench
