#include "edition.hpp"

#include "host/desktop/files.hpp"

namespace retick::detail {

GameDefinition load_game(const Project& project) {
    // A system loads a path only once, so each build goes under a name of its own.
    const std::string copy = join(project.module.string(), ".", SDL_GetTicksNS());
    std::filesystem::copy_file(project.module, copy);
    SDL_SharedObject* module = SDL_LoadObject(copy.c_str());
    std::filesystem::remove(copy);
    checked(module, "cannot load the game");
    // `retick::this_game()`, as every compiler for these systems spells it.
    const auto this_game =
        checked(SDL_LoadFunction(module, "_ZN6retick9this_gameEv"), "the game has no RETICK_GAME");
    return reinterpret_cast<GameDefinition (*)()>(this_game)();
}

std::shared_ptr<const Pack> load_pack(const Project& project) {
    return std::make_shared<const Pack>(project.pack.empty() ? Bytes{}
                                                             : read_file(project.pack.string()));
}

} // namespace retick::detail
