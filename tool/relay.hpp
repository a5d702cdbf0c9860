#pragma once

namespace CLI { // NOLINT(*-naming)
class App;
}

namespace retick::detail {

/// Adds `retick relay`, which serves rooms to players who cannot reach one another.
void add_relay_command(CLI::App& app);

} // namespace retick::detail
