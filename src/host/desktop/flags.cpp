#include "host/desktop/flags.hpp"

#include "assets/pack.hpp"
#include "assets/spelling.hpp"
#include "world/options.hpp"

#include <retick/text.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <iostream>

namespace retick::detail {
namespace {

/// Decimal only: CLI11's own reading would take 010 for 8, and -1 for a huge seed.
template <class T> std::optional<T> whole_number(std::string_view text, T low, T high) {
    T value{};
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value); // NOLINT(*-data-usage)
    if (error != std::errc{} || end != last || value < low || value > high) return {};
    return value;
}

template <class T> auto count_into(std::optional<T>& target, std::string_view flag) {
    return [&target, flag](const std::string& text) {
        target = whole_number<T>(text, 0, std::numeric_limits<T>::max());
        if (!target)
            throw Error(join(flag, " takes a whole number from 0, not ", quoted_text(text)));
    };
}

Int2 parse_size(std::string_view text) {
    const std::size_t cross = min(text.find_first_of("xX"), text.size());
    const auto width = whole_number(text.substr(0, cross), 1, Image::max_side);
    const auto height = whole_number(text.substr(min(cross + 1, text.size())), 1, Image::max_side);
    if (!width || !height)
        throw Error(join("--size takes WIDTHxHEIGHT, each from 1 to ", Image::max_side, ", not ",
                         quoted_text(text)));
    return {*width, *height};
}

void add_engine_flags(CLI::App& app, Flags& flags) {
    const auto value = [&](const char* name, const char* form, const auto& take, const char* help) {
        return app.add_option_function<std::string>(name, take, help)->type_name(form);
    };
    const auto file = [&](const char* name, std::string& path, const char* help) {
        const auto take = [name, &path](const std::string& text) {
            if (text.empty()) throw Error(join(name, " needs a file's name"));
            path = text;
        };
        return value(name, "FILE", take, help);
    };
    app.add_flag("--headless", flags.headless, "Run with no window, as fast as possible");
    value("--ticks", "N", count_into(flags.ticks, "--ticks"), "Stop after N ticks");
    auto* seed = value("--seed", "N", count_into(flags.seed, "--seed"), "The random seed");
    auto* script = file("--script", flags.script, "Take input from lines such as \"30 +right\"");
    file("--record", flags.record, "Save the run as a replay");
    file("--replay", flags.replay, "Play a replay, with its seed and options")
        ->excludes(seed, script);
    app.add_flag("--hash", flags.hash, "Print the state's hash at exit");
    file("--trace", flags.trace, "Write the state after each tick, as a line of JSON");
    app.add_flag("--check", flags.check, "Run each tick twice, and name what differs");
    file("--screenshot", flags.screenshot, "Save the last tick as a PNG");
    file("--gif", flags.gif, "Save the whole run as a GIF");
    value(
        "--size", "WxH", [&](const std::string& text) { flags.size = parse_size(text); },
        "The size of the window and of pictures");
    app.add_option("--renderer", "How to draw")->type_name("NAME")->check(CLI::IsMember({"cpu"}));
    app.add_flag("--fullscreen", flags.fullscreen, "Fill the display");
    app.add_flag("--stats", flags.stats, "Show ticks/s, frames/s and the time of each kind");
}

void add_game_options(CLI::App& app, const GameDefinition& game, Flags& flags) {
    for (const OptionInfo& info : list_options(game.kinds.front())) {
        const std::string flag = "--" + info.name;
        if (app.get_option_no_throw(flag) != nullptr)
            throw Error(join("the game's option ", flag,
                             " is one of the engine's flags: rename its field"));
        const auto take = [&flags, name = info.name](const std::string& text) {
            flags.options.push_back({name, text});
        };
        const std::string help = join("Default: ", info.fallback);
        CLI::Option* option =
            info.form == Form::boolean
                ? app.add_flag_function(
                      flag, [take](std::int64_t count) { take(join(count > 0)); }, help)
                : app.add_option_function<std::string>(flag, take, help)
                      ->type_name(info.form == Form::string ? "TEXT" : "N");
        option->group("This game's options")->excludes("--replay");
    }
}

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& extra) {
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
    const std::vector<std::string_view> known(names.begin(), names.end());
    throw Error(
        join("unknown flag ", quoted_text(extra), suggestion(extra, known), "; --help lists them"));
}

} // namespace

std::optional<Flags> parse_flags(const GameDefinition& game, int argc, const char* const* argv) {
    Flags flags;
    CLI::App app(game.settings.title);
    app.allow_extras()->option_defaults()->take_last();
    add_engine_flags(app, flags);
    add_game_options(app, game, flags);
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        std::cout << app.help();
        return {};
    } catch (const CLI::ParseError& error) {
        throw Error(error.what());
    }
    if (app.remaining_size() != 0) refuse_extra(app, app.remaining().front());
    return flags;
}

} // namespace retick::detail
