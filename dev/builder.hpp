// Watches a project's files, and builds it in the background when one is saved.
#pragma once

#include "host/desktop/sdl.hpp"

#include <filesystem>
#include <optional>

namespace retick::detail {

/// What `retick_add_game` wrote down about a game.
struct Project {
    static Project read(const std::string& manifest);

    std::string cmake;
    std::string target; ///< It makes the module and the pack.
    std::filesystem::path source;
    std::filesystem::path build;
    std::filesystem::path module;
    std::filesystem::path pack; ///< Empty for a game with no assets.
};

class Builder {
public:
    struct Result {
        bool succeeded;
        std::string output;
    };

    explicit Builder(const Project& project) : project_(project), seen_(fingerprint()) {}
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder();

    /// Call on each frame. It never waits, and gives a result when a build has just ended.
    std::optional<Result> poll();

    bool busy() const { return process_ != nullptr; }

private:
    /// Changes when any file of the project does.
    std::uint64_t fingerprint() const;
    void start();

    const Project& project_;
    std::uint64_t seen_;
    Uint64 next_look_ = 0;
    Owned<SDL_Process, SDL_DestroyProcess> process_;
    std::string output_;
};

} // namespace retick::detail
