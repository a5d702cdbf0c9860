// Running the built programs as a user would.
#pragma once

#include "support.hpp"

#include "host/desktop/sdl.hpp"

namespace retick {

struct Outcome {
    int status = 0;
    std::string out;
    std::string error;
};

/// Runs one of the built programs, or one at an absolute path, in a folder and with no display.
inline Outcome run_program(const std::string& name, const std::vector<std::string>& arguments,
                           const std::string& folder = "/") {
    const std::string program = (std::filesystem::path(PROGRAM_FOLDER) / name).string();
    std::vector<const char*> argv{"/usr/bin/env", "-C", folder.c_str(), program.c_str()};
    for (const std::string& argument : arguments) argv.push_back(argument.c_str());
    argv.push_back(nullptr);

    const Scratch scratch;
    const detail::Owned<SDL_IOStream, SDL_CloseIO> errors(
        SDL_IOFromFile(scratch.path("errors").c_str(), "w"));
    const detail::Owned<SDL_Environment, SDL_DestroyEnvironment> environment(
        SDL_CreateEnvironment(false));
    const SDL_PropertiesID setup = SDL_CreateProperties();
    SDL_SetPointerProperty(setup, SDL_PROP_PROCESS_CREATE_ARGS_POINTER,
                           static_cast<void*>(argv.data()));
    SDL_SetPointerProperty(setup, SDL_PROP_PROCESS_CREATE_ENVIRONMENT_POINTER, environment.get());

    SDL_SetNumberProperty(setup, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(setup, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
    SDL_SetPointerProperty(setup, SDL_PROP_PROCESS_CREATE_STDERR_POINTER, errors.get());
    const detail::Owned<SDL_Process, SDL_DestroyProcess> process(
        detail::checked(SDL_CreateProcessWithProperties(setup), program));
    SDL_DestroyProperties(setup);

    Outcome outcome;
    const detail::Owned<char, SDL_free> out(
        static_cast<char*>(SDL_ReadProcess(process.get(), nullptr, &outcome.status)));
    outcome.out = out.get();
    outcome.error = scratch.read("errors");
    return outcome;
}

/// Runs a game with no window. Its temporary files go in the folder, and the player's in "own"
/// there.
inline Outcome run_headless(const std::string& game, std::vector<std::string> flags,
                            const Scratch& folder) {
    flags.insert(flags.begin(), {"TMPDIR=" + folder.path(), "XDG_DATA_HOME=" + folder.path("own"),
                                 PROGRAM_FOLDER "/" + game, "--headless"});
    return run_program("/usr/bin/env", flags, folder.path());
}

/// Passes if a program failed with one line on stderr that holds `expected`.
inline testing::AssertionResult failed_with(const Outcome& outcome, std::string_view expected) {
    if (outcome.status > 0 && std::ranges::count(outcome.error, '\n') == 1 &&
        outcome.error.find(expected) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "status " << outcome.status << ", stderr: " << outcome.error;
}

} // namespace retick
