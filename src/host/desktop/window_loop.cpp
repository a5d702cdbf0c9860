#include "host/desktop/window_loop.hpp"

namespace retick::detail {
namespace {

bool is_shortcut(Loop& loop, const SDL_Event& event) {
    if (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN)
        return event.gbutton.button == SDL_GAMEPAD_BUTTON_BACK &&
               loop.take_shortcut(Pad::back, false);
    return event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat &&
           event.key.scancode < Source::first_mouse &&
           loop.take_shortcut(static_cast<Key>(event.key.scancode),
                              (event.key.mod & SDL_KMOD_ALT) != 0);
}

/// False if the player closed the window.
bool take_events(const Window& window, Events& events, Loop& loop) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT) return false;
        hand_over(event, window, events, loop);
    }
    return true;
}

} // namespace

void hand_over(const SDL_Event& event, const Window& window, Events& events, Loop& loop) {
    if (event.type == SDL_EVENT_WINDOW_EXPOSED) loop.forget_picture();
    events.set_window(window.pixels(), window.density());
    if (!is_shortcut(loop, event)) events.handle(event);
}

void play_in_window(Run& run) {
    Session& session = run.session();
    System& system = run.system();
    const Settings& settings = session.simulation().game().settings;
    PreferencesFile preferences(settings, system, !run.flags().automated());
    Window window(run, preferences.current);
    Events events(settings, session.devices(), session.stage().labels);
    Loop loop(run, preferences, window);
    while (!run.over() && take_events(window, events, loop)) {
        const System::Time start = system.now();
        loop.advance(start);
        System::Time wake = loop.next_tick();
        if (window.visible()) {
            // The display's own wait sets the pace when there is one. The half frame is for
            // drivers that promise to wait and do not.
            const bool waited = loop.draw() && window.synchronized();
            wake = start + window.frame_time() / (waited ? 2 : 1);
        }
        SDL_DelayNS(static_cast<Uint64>(max(wake - system.now(), System::Time{0}).count()));
    }
}

} // namespace retick::detail
