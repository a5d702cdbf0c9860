#include "host/desktop/play.hpp"

#include "host/desktop/desktop_system.hpp"
#include "host/desktop/pictures.hpp"
#include "host/desktop/window_loop.hpp"
#include "world/options.hpp"

#include <csignal>

namespace retick::detail {
namespace {

// The one thing that a signal handler may touch. In a window, SDL turns signals into a quit event.
volatile std::sig_atomic_t interrupted = 0;

void play_headless(Run& run) {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int which) {
            interrupted = 1;
            std::signal(which, SIG_DFL); // A second one ends even a tick that never returns.
        });
    while (!run.over() && interrupted == 0) run.tick();
}

} // namespace

void play(const GameDefinition& game, const Pack& pack, const Flags& flags) {
    DesktopSystem system(configured(game, flags.options).settings.title);
    Run run(game, pack, flags, system);
    Pictures pictures(run);
    try {
        if (flags.headless)
            play_headless(run);
        else
            play_in_window(run);
    } catch (...) {
        if (run.session().ticks() > 0) {
            run.keep_history();
            pictures.keep_gif();
        }
        throw;
    }
    pictures.keep_gif();
    pictures.keep_screenshot();
    run.finish();
}

} // namespace retick::detail
