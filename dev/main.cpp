// `retick-dev MANIFEST [FLAG...]`: plays a game, and swaps its code and assets as they are saved.
#include "guard.hpp"
#include "inspector.hpp"
#include "panels.hpp"

#include "host/desktop/command_line.hpp"
#include "host/desktop/desktop_system.hpp"
#include "host/desktop/window.hpp"
#include "host/desktop/window_loop.hpp"
#include "world/options.hpp"

#include <iostream>

namespace retick::detail {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

/// The lines of a build's output from its first error on, without the commands that failed.
std::string errors_in(std::string_view output, const Project& project) {
    constexpr int most_lines = 40;
    const std::size_t first =
        min(min(output.find("error"), output.find("Error")), output.find("retick: "));
    if (first != std::string_view::npos) output.remove_prefix(output.rfind('\n', first) + 1);
    std::size_t end = 0;
    for (int line = 0; line < most_lines && end < output.size(); ++line)
        end = min(output.find('\n', end), output.size()) + 1;
    std::string text(output.substr(0, min(end, output.find("ninja: build stopped"))));
    const std::string folder = (project.source / "").string();
    for (std::size_t at = 0; (at = text.find(folder, at)) != std::string::npos;)
        text.erase(at, folder.size());
    return text;
}

/// A window that holds each frame back until the panels are on it.
class DevWindow final : public Window {
public:
    using Window::Window;

    void show(const DrawList& list) override { frame = list; }
    void take_text(bool wanted) override { game_takes_text = wanted; }
    void capture_mouse(bool wanted) override { game_captures_mouse = wanted; }

    DrawList frame;
    bool game_takes_text = false;
    bool game_captures_mouse = false;
};

class Studio {
public:
    Studio(const Project& project, const GameDefinition& game, const Flags& flags)
        : project_(project), system_(configured(game, flags.options).settings.title), game_(game),
          pack_(load_pack(project)), workbench_(game, pack_, flags, system_),
          window_(workbench_.edition().run, workbench_.edition().preferences.current) {
        workbench_.show_on(window_);
        say("Watching for changes. F12 opens the inspector.");
    }

    void work() {
        while (!workbench_.edition().run.over() && take_events()) {
            const System::Time start = system_.now();
            const auto built = builder_.poll();
            const bool swapped = built && take(*built);
            workbench_.advance(start);
            draw();
            if (swapped)
                say(join("Reloaded at tick ",
                         workbench_.edition().session().simulation().state().globals.steps));
            SDL_DelayNS(static_cast<Uint64>(
                max(start + window_.frame_time() - system_.now(), System::Time{0}).count()));
        }
    }

private:
    bool take_events() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) return false;
            Edition& edition = workbench_.edition();
            if (!take_key(event) && !panels_.take(event))
                hand_over(event, window_, *edition.events, *edition.loop);
        }
        return true;
    }

    bool take_key(const SDL_Event& event) {
        if (event.type != SDL_EVENT_KEY_DOWN || (event.key.repeat && event.key.key != SDLK_F6))
            return false;
        switch (event.key.key) {
        case SDLK_F6: workbench_.step(); return true;
        case SDLK_F7: workbench_.paused = !workbench_.paused; return true;
        case SDLK_F8: replay(); return true;
        case SDLK_F12: inspector_.open = !inspector_.open; return true;
        default: return false;
        }
    }

    void replay() {
        workbench_.replay();
        if (workbench_.trouble().empty())
            say(join("Replayed to tick ",
                     workbench_.edition().session().simulation().state().globals.steps));
    }

    /// True if the game now has new code or assets.
    bool take(const Builder::Result& built) {
        build_errors_ = built.succeeded ? "" : errors_in(built.output, project_);
        if (!built.succeeded) {
            system_.complain(build_errors_);
            return false;
        }
        const bool new_code = changed(project_.module, module_time_);
        const bool new_assets = changed(project_.pack, pack_time_);
        if (!new_code && !new_assets) return false;
        build_errors_ = guarded([&] {
            if (new_code) game_ = load_game(project_);
            if (new_assets) pack_ = load_pack(project_);
        });
        if (build_errors_.empty()) workbench_.swap(game_, pack_);
        return build_errors_.empty() && workbench_.trouble().empty();
    }

    static bool changed(const fs::path& file, fs::file_time_type& known) {
        std::error_code missing;
        const fs::file_time_type now = fs::last_write_time(file, missing);
        return !missing && std::exchange(known, now) != now;
    }

    static fs::file_time_type time_of(const fs::path& file) {
        fs::file_time_type time;
        changed(file, time);
        return time;
    }

    void draw() {
        panels_.begin_frame(window_.pixels(), window_.density());
        inspector_.show_panel(workbench_); // First, as it can replace what a frame points into.
        workbench_.edition().loop->forget_picture();
        if (!workbench_.draw()) window_.frame = {{{window_.pixels(), opaque_black, {}}}};
        inspector_.show_shapes(workbench_.edition(), window_.pixels(), window_.density());
        const std::string& trouble = build_errors_.empty() ? workbench_.trouble() : build_errors_;
        if (!trouble.empty()) show_message(trouble, true);
        if (builder_.busy() || system_.now() < news_ends_)
            show_message(builder_.busy() ? "Building" : news_, false);
        panels_.add_to(window_.frame);
        window_.Window::show(window_.frame);
        window_.Window::take_text(window_.game_takes_text || panels_.wants_text());
        window_.Window::capture_mouse(window_.game_captures_mouse && !inspector_.open &&
                                      !workbench_.paused);
    }

    void say(std::string news) {
        system_.print(news);
        news_ = std::move(news);
        news_ends_ = system_.now() + 3s;
    }

    const Project& project_;
    Builder builder_{project_};
    fs::file_time_type module_time_ = time_of(project_.module);
    fs::file_time_type pack_time_ = time_of(project_.pack);
    DesktopSystem system_;
    GameDefinition game_;
    std::shared_ptr<const Pack> pack_;
    Workbench workbench_;
    DevWindow window_;
    Panels panels_;
    Inspector inspector_;
    std::string build_errors_;
    std::string news_;
    System::Time news_ends_{};
};

void check(const Flags& flags) {
    if (flags.automated() || flags.online.wanted() || flags.hash ||
        !(flags.record + flags.trace + flags.save + flags.screenshot + flags.gif).empty())
        throw Error("it takes only the game's own options, --seed, --load, --check, --size, "
                    "--renderer, --fullscreen and --stats");
}

} // namespace
} // namespace retick::detail

int main(int argc, char** argv) {
    using namespace retick::detail;
    const std::string failure = guarded([&] {
        if (argc < 2) throw retick::Error("start it with `retick dev`");
        const Project project = Project::read(argv[1]);
        const retick::GameDefinition game = load_game(project);
        const auto flags = parse_command_line(game, argc - 1, argv + 1);
        if (!flags) return;
        check(*flags);
        Studio(project, game, *flags).work();
    });
    if (!failure.empty()) std::cerr << "retick dev: " << failure << '\n';
    return failure.empty() ? 0 : 1;
}
