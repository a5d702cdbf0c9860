#include "builder.hpp"

#include "assets/digest.hpp"
#include "host/desktop/files.hpp"

#include <nlohmann/json.hpp>

namespace retick::detail {

namespace fs = std::filesystem;

Project Project::read(const std::string& manifest) {
    const auto json = nlohmann::json::parse(read_file(manifest));
    const auto text = [&](const char* name) { return json.at(name).get<std::string>(); };
    return {text("cmake"), text("name") + "_dev", text("source"),
            text("build"), text("module"),        text("pack")};
}

Builder::~Builder() {
    if (process_) SDL_KillProcess(process_.get(), false);
}

std::uint64_t Builder::fingerprint() const {
    std::uint64_t sum = 0;
    std::error_code gone; // An editor may be replacing a file at this very moment.
    for (fs::recursive_directory_iterator
             entry(project_.source, fs::directory_options::follow_directory_symlink, gone),
         end;
         !gone && entry != end; entry.increment(gone)) {
        std::error_code ignored;
        const fs::path& path = entry->path();
        if (path.filename().string().starts_with('.') ||
            fs::exists(path / "CMakeCache.txt", ignored))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(ignored))
            sum += digest(path.string(),
                          static_cast<std::uint64_t>(
                              entry->last_write_time(ignored).time_since_epoch().count()));
    }
    return sum;
}

void Builder::start() {
    const std::string build = project_.build.string();
    std::array<const char*, 7> command{project_.cmake.c_str(), "--build",  build.c_str(),
                                       "--parallel",           "--target", project_.target.c_str()};
    const SDL_PropertiesID setup = SDL_CreateProperties();
    SDL_SetPointerProperty(setup, SDL_PROP_PROCESS_CREATE_ARGS_POINTER,
                           static_cast<void*>(command.data()));
    SDL_SetNumberProperty(setup, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetBooleanProperty(setup, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    process_.reset(SDL_CreateProcessWithProperties(setup));
    SDL_DestroyProperties(setup);
    checked(process_.get(), "cannot run " + project_.cmake);
    output_.clear();
}

std::optional<Builder::Result> Builder::poll() {
    if (!process_) {
        const Uint64 now = SDL_GetTicksNS();
        if (now < next_look_) return {};
        const std::uint64_t found = fingerprint();
        next_look_ = now + 20 * (SDL_GetTicksNS() - now); // However large, it takes 5% of the time.
        if (std::exchange(seen_, found) != found) start();
        return {};
    }
    int status = 0;
    const bool ended = SDL_WaitProcess(process_.get(), false, &status);
    std::array<char, 4096> block{};
    while (const std::size_t size =
               SDL_ReadIO(SDL_GetProcessOutput(process_.get()), block.data(), block.size()))
        output_.append(block.data(), size);
    if (!ended) return {};
    process_.reset();
    return Result{status == 0, std::move(output_)};
}

} // namespace retick::detail
