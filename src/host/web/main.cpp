// Every game's entry points in a browser. web/page.js calls them, in the order that they are in.
#include "draw/linked.hpp"
#include "draw/viewport.hpp"
#include "host/loop.hpp"
#include "host/web/page.hpp"
#include "host/web/touch.hpp"
#include "host/web/web_display.hpp"
#include "host/web/web_system.hpp"
#include "world/options.hpp"

#include <emscripten.h>

namespace retick::detail {

[[gnu::weak]] const bool links_space = false;
[[gnu::weak]] const bool links_raycast = false;

namespace {

/// A game that is running.
struct Playing {
    Playing(const GameDefinition& game, const Pack& pack, const Flags& flags, System& system)
        : run(game, pack, flags, system), session(run.session()),
          settings(session.simulation().game().settings),
          preferences(settings, system, !flags.automated()), display(pack, flags.renderer, system),
          loop(run, preferences, display) {}

    Run run;
    Session& session;
    const Settings& settings;
    PreferencesFile preferences;
    WebDisplay display;
    Loop loop;
};

struct Program {
    GameDefinition game = this_game();
    WebSystem system;
    Bytes inbox; ///< Where the page puts the text or bytes that go with its next call.
    std::vector<Option> query;
    Flags flags;
    std::optional<Pack> pack;
    std::optional<Playing> playing;
};

/// A page has no `main` whose stack could hold it.
Program& program() {
    static Program& only = *new Program;
    return only;
}

Playing& playing() { return *program().playing; }
Devices& devices() { return playing().session.devices(); }

/// False if the work failed, which the page has then been told.
bool attempt(void (*work)()) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        const std::string_view cause = error.what();
        page_fail(cause.data(), cause.size());
        return false;
    }
}

void describe(Program& all) {
    all.pack.emplace(std::move(all.inbox));
    // Sites add words of their own to a link, as itch.io does, and those must not stop the game.
    const std::vector<FlagInfo> known = list_flags(all.game);
    std::erase_if(all.query, [&](const Option& flag) {
        if (std::ranges::find(known, flag.name, &FlagInfo::name) != known.end()) return false;
        all.system.complain(unknown_flag(all.game, "--" + flag.name));
        return true;
    });
    all.flags = read_flags(all.game, all.query);
    if (!all.flags.gif.empty()) throw Error("a browser cannot record a GIF");
    const Settings settings = configured(all.game, all.flags.options).settings;
    page_describe(settings.title.data(), settings.title.size());
    for (int index = 0; const Control& control : settings.controls.controls())
        page_add_control(control.name.data(), control.name.size(), static_cast<int>(control.form),
                         index++);
    for (const BytesView file : all.pack->sounds()) page_add_sound(file.data(), file.size());
}

void advance(Playing& game) {
    if (!game.run.flags().headless) return game.loop.advance(program().system.now());
    // In slices, so that the page still answers.
    const System::Time until = program().system.now() + std::chrono::milliseconds(100);
    while (!game.run.over() && program().system.now() < until)
        if (!game.run.tick()) return;
}

} // namespace
} // namespace retick::detail

using namespace retick;
using namespace retick::detail;

extern "C" {

EMSCRIPTEN_KEEPALIVE char* inbox(std::size_t size) {
    program().inbox.resize(size);
    return program().inbox.data();
}

/// The inbox holds the name, and then the value.
EMSCRIPTEN_KEEPALIVE void add_flag(std::size_t name_size) {
    const Bytes& both = program().inbox;
    program().query.push_back({both.substr(0, name_size), both.substr(name_size)});
}

/// The inbox holds the pack.
EMSCRIPTEN_KEEPALIVE bool prepare() {
    return attempt([] { describe(program()); });
}

EMSCRIPTEN_KEEPALIVE bool start() {
    return attempt([] {
        Program& all = program();
        all.playing.emplace(all.game, *all.pack, all.flags, all.system);
    });
}

EMSCRIPTEN_KEEPALIVE void set_display(int width, int height, bool fullscreen, bool audible) {
    WebDisplay& display = playing().display;
    display.size = {clamp(width, 1, Image::max_side), clamp(height, 1, Image::max_side)};
    display.fills_screen = fullscreen;
    display.audible = audible;
}

/// False once the game is over.
EMSCRIPTEN_KEEPALIVE bool frame(bool drawn) {
    return attempt([] { advance(playing()); }) &&
           (!drawn || attempt([] { playing().loop.draw(); })) && !playing().run.over();
}

EMSCRIPTEN_KEEPALIVE bool finish() {
    return attempt([] {
        Playing& game = playing();
        const std::string& name = game.run.flags().screenshot;
        if (!name.empty()) game.display.save(game.run.picture(), name);
        game.run.finish();
    });
}

/// Offers the run so far as a download, if it is not itself a replay.
EMSCRIPTEN_KEEPALIVE void save_replay() {
    if (program().playing && playing().session.recording())
        program().system.write(program().inbox, playing().session.recording()->encode(),
                               Packing::gzip);
}

EMSCRIPTEN_KEEPALIVE const float* mix(std::size_t frames) { return playing().display.mix(frames); }

EMSCRIPTEN_KEEPALIVE bool repaint(bool new_context) {
    playing().loop.forget_picture();
    return !new_context || attempt([] { playing().display.restore(); });
}

// Input. Sources are numbered as `Source::code`.

EMSCRIPTEN_KEEPALIVE void set_key(int code, bool down, bool with_alt) {
    Source source;
    source.code = static_cast<std::uint16_t>(code);
    if (!down || !playing().loop.take_shortcut(source, with_alt))
        devices().set(source, down ? 1 : 0);
}

/// The inbox holds what is printed on the key.
EMSCRIPTEN_KEEPALIVE void label_key(std::size_t code) {
    playing().session.stage().labels.keys.at(code) = program().inbox;
}

EMSCRIPTEN_KEEPALIVE void type() { devices().type(program().inbox); }

EMSCRIPTEN_KEEPALIVE void release_all() { devices().release_all(); }

/// In the canvas's pixels.
EMSCRIPTEN_KEEPALIVE void point(float x, float y) {
    const Settings& settings = playing().settings;
    const Vec2 pos = Viewport::fit(settings, playing().display.size).to_game({x, y});
    devices().point(pos, Rect{0, 0, settings.size.x, settings.size.y}.contains(pos));
}

EMSCRIPTEN_KEEPALIVE void leave() { devices().leave(); }
EMSCRIPTEN_KEEPALIVE void look(float x, float y) { devices().look({x, y}); }
EMSCRIPTEN_KEEPALIVE void scroll(float x, float y) { devices().scroll({x, y}); }

EMSCRIPTEN_KEEPALIVE void set_pad(std::uint32_t device, int part, float amount) {
    const auto source = static_cast<Pad>(part);
    if (source == Pad::back && amount > 0 && playing().loop.take_shortcut(source, false)) return;
    devices().plug_in(device);
    if (const auto seat = devices().seat_of(device)) devices().set(source, amount, *seat);
}

EMSCRIPTEN_KEEPALIVE void unplug(std::uint32_t device) { devices().unplug(device); }

/// An on-screen control. A button is down while `x` is 1.
EMSCRIPTEN_KEEPALIVE void set_control(std::size_t index, float x, float y) {
    touch_control(devices(), playing().preferences.current.bindings, index, {x, y});
}
}
