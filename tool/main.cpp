// The `retick` command.
#include "diff.hpp"
#include "pack.hpp"
#include "project.hpp"
#include "relay.hpp"
#include "view.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

int run(int argc, char** argv) {
    CLI::App app("Retick's tool", "retick");
    app.require_subcommand(1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return std::string("retick: ") + error.what() + "; --help lists the commands\n";
    });

    retick::detail::add_project_commands(app);

    std::string folder;
    std::string output;
    CLI::App* pack = app.add_subcommand("pack", "Import an asset folder, as retick_add_game does");
    pack->add_option("folder", folder, "The assets")->required();
    pack->add_option("output", output, "A pack, or a .cpp file that embeds one")->required();
    pack->callback([&] { retick::detail::pack_folder(folder, output); });

    std::string file;
    std::string screenshot;
    CLI::App* view = app.add_subcommand("view", "Show an asset as a game would get it");
    view->add_option("file", file, "An image, sheet, map, model, font, sound or text file")
        ->required();
    view->add_option("--screenshot", screenshot, "Draw it to this PNG file, with no window");
    view->callback([&] { retick::detail::view_file(file, screenshot); });

    std::string other;
    bool same = true;
    CLI::App* diff = app.add_subcommand(
        "diff", "Name the first tick, entity and field at which two runs differ");
    diff->add_option("first", file, "A trace or a save")->required();
    diff->add_option("second", other, "Another")->required();
    diff->callback([&] {
        const retick::detail::Comparison comparison = retick::detail::compare_files(file, other);
        std::cout << comparison.words << '\n';
        same = comparison.same;
    });

    retick::detail::add_relay_command(app);

    CLI11_PARSE(app, argc, argv);
    return same ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "retick: " << error.what() << '\n';
        return 1;
    }
}
