#include "relay.hpp"

#include "host/desktop/relay_server.hpp"
#include "net/relay.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace retick::detail {

void add_relay_command(CLI::App& app) {
    constexpr std::size_t most_rooms = 100000;
    struct Asked {
        std::string address;
        std::size_t rooms = Relay::default_rooms;
    };
    const auto asked = std::make_shared<Asked>();
    CLI::App* relay = app.add_subcommand("relay", "Pass packets between the players of any game");
    relay
        ->add_option("address", asked->address,
                     "[ADDRESS:]PORT, for UDP and WebSocket; 0.0.0.0 lets other machines in")
        ->required();
    relay->add_option("--rooms", asked->rooms, "The most matches at once")
        ->check(CLI::Range(std::size_t{1}, most_rooms))
        ->capture_default_str();
    relay->callback([asked] {
        RelayServer server(Endpoint::read(asked->address), asked->rooms);
        server.close_on_signals();
        std::cout << "relay " << server.from_outside().text() << '\n' << std::flush;
        server.run();
    });
}

} // namespace retick::detail
