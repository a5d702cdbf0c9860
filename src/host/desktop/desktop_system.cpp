#include "host/desktop/desktop_system.hpp"

#include "host/desktop/files.hpp"

#include <iostream>
#include <random>

namespace retick::detail {
namespace {

/// A title can hold anything, and must stay one harmless name on every system.
std::string folder_name(std::string_view title) {
    std::string name;
    for (const char letter : title.substr(0, 100))
        name += std::string_view("/\\:*?\"<>|.").find(letter) != std::string_view::npos ||
                        static_cast<unsigned char>(letter) < ' '
                    ? '_'
                    : letter;
    return name.empty() ? "_" : name;
}

} // namespace

Bytes DesktopSystem::read(const std::string& path) { return read_file(path); }

std::unique_ptr<Output> DesktopSystem::create(const std::string& path) {
    return std::make_unique<NewFile>(path);
}

std::optional<Bytes> DesktopSystem::recall(const std::string& name) {
    const std::string path = place_of(name);
    if (path == name || !SDL_GetPathInfo(path.c_str(), nullptr)) return {};
    return read_file(path);
}

void DesktopSystem::keep(const std::string& name, BytesView bytes) {
    const std::string path = place_of(name);
    checked(path != name, name + ": there is no settings folder to keep it in");
    write_file(path, bytes);
}

std::string DesktopSystem::place_of(const std::string& name) {
    const Owned<char, SDL_free> folder(SDL_GetPrefPath("Retick", folder_name(title_).c_str()));
    return folder ? folder.get() + name : name;
}

void DesktopSystem::print(std::string_view line) { std::cout << line << '\n' << std::flush; }

void DesktopSystem::complain(std::string_view line) { std::cerr << join(line, '\n'); }

System::Time DesktopSystem::now() { return Time(SDL_GetTicksNS()); }

std::uint64_t DesktopSystem::random_seed() { return std::random_device{}(); }

} // namespace retick::detail
