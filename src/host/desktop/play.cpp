#include "host/desktop/play.hpp"

#include "host/desktop/events.hpp"
#include "host/desktop/run.hpp"
#include "host/desktop/speaker.hpp"
#include "host/desktop/window.hpp"
#include "host/pacer.hpp"

#include <csignal>

namespace retick::detail {
namespace {

// The one thing that a signal handler may touch. In a window, SDL turns signals into a quit event.
volatile std::sig_atomic_t interrupted = 0;

Pacer::Time now() { return Pacer::Time(SDL_GetTicksNS()); }

void draw_stats(Canvas& canvas, const std::string& text) {
    const TextStyle style{.size = 10};
    const Vec2 size = canvas.measure(text, style);
    canvas.rect({0, 0, size.x + 4, size.y + 4}, Color::black.faded(0.7f));
    canvas.text(text, {2, 2}, style);
}

class WindowLoop {
public:
    explicit WindowLoop(Run& run)
        : run_(run), simulation_(run.session().simulation()),
          window_(simulation_.game().settings, run.flags().size, run.flags().fullscreen),
          stage_(simulation_),
          events_(simulation_.game().settings, run.session().devices(), stage_.labels) {
        if (run.stats())
            stage_.overlay = [&stats = *run.stats()](Canvas& canvas) {
                draw_stats(canvas, stats.recent());
            };
    }

    void play() {
        speaker_.play(simulation_.effects().tones);
        Pacer pacer(simulation_.game().settings.tick_rate, now());
        while (!run_.over() && take_events()) {
            const Pacer::Time start = now();
            run_ticks(pacer.advance(start));
            Pacer::Time wake = pacer.next_tick();
            if (window_.visible()) {
                // The display's own wait sets the pace when there is one. The half frame is for
                // drivers that promise to wait and do not.
                const bool waited = draw(pacer.blend()) && window_.synchronized();
                wake = start + window_.frame_time() / (waited ? 2 : 1);
            }
            SDL_DelayNS(static_cast<Uint64>(max(wake - now(), Pacer::Time{0}).count()));
        }
    }

private:
    /// False if the player closed the window.
    bool take_events() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) return false;
            if (event.type == SDL_EVENT_WINDOW_EXPOSED) shown_.passes.clear();
            const bool alt_enter = event.type == SDL_EVENT_KEY_DOWN &&
                                   event.key.scancode == SDL_SCANCODE_RETURN &&
                                   (event.key.mod & SDL_KMOD_ALT) != 0;
            events_.set_window(window_.pixels(), window_.density());
            if (!alt_enter)
                events_.handle(event);
            else if (!event.key.repeat)
                window_.toggle_fullscreen();
        }
        return true;
    }

    void run_ticks(int count) {
        for (; count > 0 && !run_.over(); --count) {
            if (count == 1) stage_.before_tick();
            run_.tick();
            speaker_.play(simulation_.effects().tones);
            window_.take_text(simulation_.effects().wants_text);
        }
    }

    /// False if the picture is the one already showing, which then costs no painting.
    bool draw(float blend) {
        const Int2 size = window_.pixels();
        stage_.record(list_, size, blend);
        if (auto& stats = run_.stats()) stats->count_frame();
        if (list_ == shown_) return false;
        renderer_.render(list_, pixels_);
        window_.show({pixels_.data(), size});
        std::swap(list_, shown_);
        return true;
    }

    Run& run_;
    const Simulation& simulation_;
    Window window_;
    Speaker speaker_;
    Stage stage_;
    Events events_;
    CpuRenderer renderer_;
    DrawList list_;
    DrawList shown_;
    std::vector<Pixel> pixels_;
};

void play_headless(Run& run) {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int which) {
            interrupted = 1;
            std::signal(which, SIG_DFL); // A second one ends even a tick that never returns.
        });
    while (!run.over() && interrupted == 0) run.tick();
}

} // namespace

void play(const Game& game, const Pack& pack, const Flags& flags) {
    Run run(game, pack, flags);
    try {
        if (flags.headless)
            play_headless(run);
        else
            WindowLoop(run).play();
    } catch (...) {
        if (run.session().ticks() > 0) run.keep_history();
        throw;
    }
    run.finish();
}

} // namespace retick::detail
