#pragma once

#include "net/protocol.hpp"

#include <memory>

namespace retick::detail {

/// A way to one relay and back, for packets: UDP, a WebSocket, or a test's imitation. Any packet
/// may be lost, so a failure of the network is never an error here.
class Wire {
public:
    Wire() = default;
    Wire(const Wire&) = delete;
    Wire& operator=(const Wire&) = delete;
    virtual ~Wire() = default;

    virtual void send(BytesView packet) = 0;

    /// False if nothing has arrived.
    virtual bool receive(Bytes& packet) = 0;

    /// Sleeps until something arrives, or for `most`. False where a program cannot sleep.
    virtual bool wait(Duration most) = 0;
};

/// A wire to a room. A code of zero asks the relay for a new one.
struct Route {
    std::unique_ptr<Wire> wire;
    Invitation invitation;
};

} // namespace retick::detail
