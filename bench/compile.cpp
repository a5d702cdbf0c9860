// Compiles Pong with the very command that the build uses, and reloads it in `retick dev`, each
// beside compiling a tiny EnTT program.
#include "bench.hpp"

#include <SDL3/SDL.h>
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

double time_entt() {
    std::filesystem::current_path(BUILD_FOLDER);
    std::ofstream("entt_program.cpp") << entt_program;
    const std::string pong = pong_command();
    return time_command(
        join(pong.substr(0, pong.find(" -I")), " -std=c++20 -O2 -o /dev/null -c entt_program.cpp"));
}

} // namespace

void compile(Report& report) {
    const double theirs = time_entt();
    const std::string pong = pong_command();
    const std::string ours =
        join(pong.substr(0, pong.rfind(" -o ")), " -o /dev/null", pong.substr(pong.rfind(" -c ")));
    report.add({"compile/pong", time_command(ours), "EnTT " ENTT_VERSION ", 16 lines", theirs});
}

void reload(Report& report) {
    namespace fs = std::filesystem;
    const fs::path project = fs::path(BUILD_FOLDER) / "reloaded";
    fs::remove_all(project);
    fs::create_directories(project);
    std::ofstream(project / "CMakeLists.txt")
        << "cmake_minimum_required(VERSION 3.25)\nproject(pong CXX)\nfind_package(retick "
           "REQUIRED)\n"
           "retick_add_game(pong SOURCES main.cpp)\n";
    fs::copy_file(SOURCE_FOLDER "/examples/pong/main.cpp", project / "main.cpp");

    const std::string folder = project.string();
    const std::array<const char*, 10> command{"/usr/bin/env",
                                              "SDL_VIDEO_DRIVER=offscreen",
                                              "SDL_AUDIO_DRIVER=dummy",
                                              "CCACHE_DISABLE=1",
                                              SOURCE_FOLDER "/run",
                                              "retick",
                                              "dev",
                                              "-C",
                                              folder.c_str()};
    SDL_Process* dev = SDL_CreateProcess(command.data(), true);
    // It says that it has reloaded once it has shown a frame of the new code.
    const auto await = [&](std::string_view words) {
        for (std::string said; said.find(words) == std::string::npos; SDL_Delay(1)) {
            std::array<char, 4096> block{};
            said.append(block.data(),
                        SDL_ReadIO(SDL_GetProcessOutput(dev), block.data(), block.size()));
            verify(!SDL_WaitProcess(dev, false, nullptr), "retick dev has ended");
        }
    };
    await("Watching");
    int edits = 0;
    const double ours = fastest(7, [&] {
        std::ofstream(project / "main.cpp", std::ios::app) << "int edit_" << ++edits << ";\n";
        await("Reloaded");
    });
    SDL_KillProcess(dev, false);
    SDL_WaitProcess(dev, true, nullptr);
    SDL_DestroyProcess(dev);
    report.add({"reload/pong", ours, "EnTT " ENTT_VERSION ", 16 lines", time_entt()});
}

} // namespace bench
