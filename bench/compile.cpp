// Compiles Pong with the very command that the build uses, beside a tiny EnTT program.
#include "bench.hpp"

#include <entt/config/version.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace bench {
namespace {

constexpr std::string_view entt_program = R"(#include <entt/entt.hpp>

struct Position { float x, y; };
struct Velocity { float x, y; };

int main() {
    entt::registry registry;
    const auto entity = registry.create();
    registry.emplace<Position>(entity, 0.0f, 0.0f);
    registry.emplace<Velocity>(entity, 1.0f, 2.0f);
    registry.view<Position, const Velocity>().each([](Position& pos, const Velocity& vel) {
        pos.x += vel.x;
        pos.y += vel.y;
    });
    return static_cast<int>(registry.get<Position>(entity).x);
}
)";

std::string pong_command() {
    for (const auto& entry : nlohmann::json::parse(std::ifstream("compile_commands.json")))
        if (entry["file"] == SOURCE_FOLDER "/examples/pong/main.cpp") return entry["command"];
    throw Error("compile_commands.json does not say how Pong is compiled");
}

double time_command(const std::string& command) {
    // NOLINTNEXTLINE(*-command-processor): the command is the build's own.
    return fastest(5, [&] { verify(std::system(command.c_str()) == 0, command); });
}

} // namespace

void compile(Report& report) {
    std::filesystem::current_path(BUILD_FOLDER);
    std::ofstream("entt_program.cpp") << entt_program;
    const std::string pong = pong_command();
    const std::string ours =
        join(pong.substr(0, pong.rfind(" -o ")), " -o /dev/null", pong.substr(pong.rfind(" -c ")));
    const std::string theirs =
        join(pong.substr(0, pong.find(" -I")), " -std=c++20 -O2 -o /dev/null -c entt_program.cpp");
    report.add({"compile/pong", time_command(ours), "EnTT " ENTT_VERSION ", 16 lines",
                time_command(theirs)});
}

} // namespace bench
