#include "host/desktop/window_loop.hpp"

#include "host/desktop/events.hpp"
#include "host/desktop/preferences_file.hpp"
#include "host/desktop/speaker.hpp"
#include "host/desktop/window.hpp"
#include "host/options_screen.hpp"
#include "host/pacer.hpp"

namespace retick::detail {
namespace {

Pacer::Time now() { return Pacer::Time(SDL_GetTicksNS()); }

/// At one size in the window, whatever the game's own resolution.
void draw_stats(Canvas& canvas, const std::string& text, const Viewport& viewport) {
    const TextStyle style{.size = static_cast<float>(10 * max(viewport.area.size().y / 500, 1)) /
                                  viewport.scale};
    const Vec2 size = canvas.measure(text, style);
    canvas.rect({0, 0, size.x + 4, size.y + 4}, Color::black.faded(0.7f));
    canvas.text(text, {2, 2}, style);
}

bool uses(const Bindings& bindings, Source source) {
    for (std::size_t player = 0; player < bindings.players(); ++player)
        for (const Control& control : bindings.controls())
            if (std::ranges::count(bindings.sources(player, control), source) != 0) return true;
    return false;
}

class WindowLoop {
public:
    explicit WindowLoop(Run& run)
        : run_(run), session_(run.session()), settings_(session_.simulation().game().settings),
          file_(settings_, !run.flags().automated()), preferences_(file_.current),
          window_(settings_, run.flags().size ? run.flags().size : preferences_.window,
                  run.flags().fullscreen || preferences_.fullscreen),
          speaker_(session_.simulation().pack()),
          events_(settings_, session_.devices(), session_.stage().labels) {
        session_.devices().rebind(preferences_.bindings);
        session_.stage().labels.bindings = &preferences_.bindings;
    }
    WindowLoop(const WindowLoop&) = delete;
    WindowLoop& operator=(const WindowLoop&) = delete;
    ~WindowLoop() { session_.stage().labels.bindings = nullptr; }

    void play() {
        sound(session_.simulation().effects());
        Pacer pacer(settings_.tick_rate, now());
        while (!run_.over() && take_events()) {
            const Pacer::Time start = now();
            const int ticks = pacer.advance(start, tick_cost_);
            if (options_)
                run_options();
            else
                run_ticks(ticks);
            Pacer::Time wake = pacer.next_tick();
            if (window_.visible()) {
                // The display's own wait sets the pace when there is one. The half frame is for
                // drivers that promise to wait and do not.
                const bool waited = draw(options_ ? 1 : pacer.blend()) && window_.synchronized();
                wake = start + window_.frame_time() / (waited ? 2 : 1);
            }
            SDL_DelayNS(static_cast<Uint64>(max(wake - now(), Pacer::Time{0}).count()));
        }
        file_.save();
    }

private:
    /// False if the player closed the window.
    bool take_events() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) return false;
            if (event.type == SDL_EVENT_WINDOW_EXPOSED) shown_.passes.clear();
            events_.set_window(window_.pixels(), window_.density());
            if (!take_shortcut(event)) events_.handle(event);
        }
        return true;
    }

    bool take_shortcut(const SDL_Event& event) {
        const bool key = event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat;
        if (key && event.key.scancode == SDL_SCANCODE_RETURN &&
            (event.key.mod & SDL_KMOD_ALT) != 0) {
            preferences_.fullscreen = !window_.fullscreen();
            window_.set_fullscreen(preferences_.fullscreen);
            return true;
        }
        if (key && event.key.scancode == SDL_SCANCODE_F3 && !uses(settings_.controls, Key::f3)) {
            if (!run_.stats()) run_.stats().emplace(session_.simulation());
            shows_stats_ = !shows_stats_;
            return true;
        }
        const bool f1 = key && event.key.scancode == SDL_SCANCODE_F1;
        const bool back = event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN &&
                          event.gbutton.button == SDL_GAMEPAD_BUTTON_BACK;
        if ((!f1 && !back) || uses(settings_.controls, f1 ? Source(Key::f1) : Source(Pad::back)))
            return false;
        if (options_)
            close_options();
        else
            open_options();
        return true;
    }

    void open_options() {
        options_.emplace(settings_, preferences_, window_.sizes_for(settings_), window_.points());
        window_.take_text(false);
        window_.capture_mouse(false);
    }

    void run_options() {
        const Preferences before = preferences_;
        const bool open = options_->update(session_.devices());
        if (preferences_.fullscreen != before.fullscreen)
            window_.set_fullscreen(preferences_.fullscreen);
        if (preferences_.window != before.window) window_.resize(*preferences_.window);
        Effects sample; // So that the player hears what they chose.
        if (preferences_.volumes.effects != before.volumes.effects) sample.sounds.emplace_back();
        sound(sample);
        if (!open) close_options();
    }

    void close_options() {
        options_.reset();
        session_.devices().rebind(preferences_.bindings);
        session_.devices().release_all(); // The key that closed it is not meant for the game.
        file_.save();
    }

    void run_ticks(int count) {
        const Effects& effects = session_.simulation().effects();
        for (; count > 0 && !run_.over() && !options_; --count) {
            if (count == 1) session_.stage().before_tick();
            const Pacer::Time start = now();
            run_.tick();
            tick_cost_ = now() - start;
            sound(effects);
            window_.take_text(effects.wants_text);
            window_.capture_mouse(effects.captures_mouse && run_.flags().replay.empty());
            if (effects.opens_options && run_.flags().replay.empty() && run_.flags().script.empty())
                open_options();
        }
    }

    void sound(const Effects& effects) {
        speaker_.play(effects, session_.simulation().state().globals.music, preferences_.volumes);
    }

    /// False if the picture is the one already showing, which then costs no painting.
    bool draw(float blend) {
        const Int2 size = window_.pixels();
        auto& stats = run_.stats();
        const bool looks = !options_ && run_.flags().replay.empty();
        session_.stage().set_unseen_look(looks ? session_.devices().unseen_look() : Vec2{});
        session_.stage().record(list_, size, blend, [&](Canvas& canvas) {
            if (shows_stats_) draw_stats(canvas, stats->recent(), Viewport::fit(settings_, size));
            if (options_) options_->draw(canvas);
        });
        if (stats) stats->count_frame();
        if (list_ == shown_) return false;
        renderer_.render(list_, pixels_);
        window_.show({pixels_.data(), size});
        std::swap(list_, shown_);
        return true;
    }

    Run& run_;
    Session& session_;
    const Settings& settings_;
    PreferencesFile file_;
    Preferences& preferences_;
    Window window_;
    Speaker speaker_;
    Events events_;
    std::optional<OptionsScreen> options_;
    Pacer::Time tick_cost_{};
    bool shows_stats_ = run_.flags().stats;
    CpuRenderer renderer_;
    DrawList list_;
    DrawList shown_;
    std::vector<Pixel> pixels_;
};

} // namespace

void play_in_window(Run& run) { WindowLoop(run).play(); }

} // namespace retick::detail
