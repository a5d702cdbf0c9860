#include "host/desktop/command_line.hpp"

#include <retick/error.hpp>
#include <retick/text.hpp>

#include <CLI/CLI.hpp>

#include <iostream>

namespace retick::detail {

std::optional<Flags> parse_command_line(const GameDefinition& game, int argc,
                                        const char* const* argv) {
    std::vector<Option> given;
    CLI::App app(game.settings.title);
    app.allow_extras()->option_defaults()->take_last();
    for (const FlagInfo& flag : list_flags(game)) {
        const auto take = [&given, name = flag.name](const std::string& text) {
            given.push_back({name, text});
        };
        CLI::Option* option =
            flag.form.empty()
                ? app.add_flag_function(
                      "--" + flag.name, [take](std::int64_t count) { take(join(count > 0)); },
                      flag.help)
                : app.add_option_function<std::string>("--" + flag.name, take, flag.help)
                      ->type_name(std::string(flag.form));
        if (flag.of_game) option->group("This game's options");
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        std::cout << app.help();
        return {};
    } catch (const CLI::ParseError& error) {
        throw Error(error.what());
    }
    if (app.remaining_size() != 0)
        throw Error(unknown_flag(game, app.remaining().front()) + "; --help lists them");
    return read_flags(game, given);
}

} // namespace retick::detail
