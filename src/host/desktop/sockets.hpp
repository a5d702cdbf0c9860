// A player's end of the network, on the desktop.
#pragma once

#include "net/wire.hpp"

namespace retick::detail {

/// "ADDRESS:PORT" in its parts. An IPv6 address is written in square brackets.
struct Endpoint {
    std::string host;
    std::uint16_t port = 0;

    /// A port alone is on this machine's loopback address. Throws if it is not of that form.
    static Endpoint read(std::string_view text);
    std::string text() const;
};

/// A UDP socket that hears only the relay at "ADDRESS:PORT". Throws if there is no such place.
std::unique_ptr<Wire> connect_to(std::string_view address);

/// Starts a relay for one room, on a thread of its own. It closes when the wire is destroyed.
Route host_at(std::string_view address);

} // namespace retick::detail
