#include "bench.hpp"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <cstdio>

namespace bench {

void Report::add(const Result& result) {
    const double ratio = result.peer_ms / result.ours_ms;
    if (json_) {
        nlohmann::ordered_json line{{"name", result.name}, {"ours_ms", result.ours_ms}};
        if (!result.peer.empty())
            line.update({{"peer", result.peer}, {"peer_ms", result.peer_ms}, {"ratio", ratio}});
        std::puts(line.dump().c_str());
    } else {
        if (!std::exchange(started_, true))
            std::printf("%-30s %10s  %-24s %10s %7s\n", "case", "Retick ms", "peer", "peer ms",
                        "ratio");
        std::printf("%-30s %10.4f", result.name.c_str(), result.ours_ms);
        if (!result.peer.empty())
            std::printf("  %-24s %10.4f %6.1fx", result.peer.c_str(), result.peer_ms, ratio);
        std::puts("");
    }
    std::fflush(stdout);
}

namespace {

int run(int argc, char** argv) {
    const std::vector<std::pair<std::string, void (*)(Report&)>> groups{
        {"crowd", crowd},       {"walkers", walkers},     {"entities", entities},
        {"snapshot", snapshot}, {"sprites", sprites},     {"raycast", raycast},
        {"compile", compile},   {"collision", collision}, {"drawing", drawing},
        {"maps", maps},         {"paths", paths},         {"bodies3", bodies3},
        {"gpu", gpu},           {"meshes", meshes},       {"reload", reload},
        {"save", save},         {"browser", browser},     {"net", net}};
    std::vector<std::string> names;
    std::ranges::transform(groups, std::back_inserter(names),
                           [](const auto& group) { return group.first; });

    CLI::App app("Times Retick beside other libraries", "bench");
    std::string wanted;
    bool json = false;
    app.add_option("name", wanted, "One group of cases. Without it, all but browser")
        ->check(CLI::IsMember(names));
    app.add_flag("--json", json, "Print a line of JSON for each case");
    CLI11_PARSE(app, argc, argv);

    Report report(json);
    for (const auto& [name, group] : groups)
        if (wanted.empty() ? name != "browser" : wanted == name) group(report);
    return 0;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    try {
        return bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
