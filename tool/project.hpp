// The commands that make, build and ship a game's own project.
#pragma once

namespace CLI {
class App;
}

namespace retick::detail {

void add_project_commands(CLI::App& app);

} // namespace retick::detail
