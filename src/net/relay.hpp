// The relay without its sockets: it lets players into rooms, and keeps everybody else out.
#pragma once

#include "net/room.hpp"

#include <map>

namespace retick::detail {

/// Where a packet came from.
struct Address {
    using Host = std::array<std::uint8_t, 16>;

    Host host{}; ///< IPv6, or IPv4 mapped into it.
    std::uint16_t port = 0;
    std::uint64_t socket = 0; ///< Which WebSocket, or zero for UDP.

    /// What limits are counted against: an IPv4 address, or the /64 that is one IPv6 customer.
    /// Nothing for the relay's own machine, where a proxy speaks for many.
    std::optional<Host> customer() const;

    friend bool operator==(const Address&, const Address&) = default;
};

/// Allows something at a steady rate, and a second's worth at once.
class Throttle {
public:
    bool allows(Duration now, int per_second);

private:
    Duration paid_until_{};
};

class Relay {
public:
    static constexpr std::size_t default_rooms = 256;
    static constexpr std::size_t max_rooms_per_customer = 16;
    static constexpr int max_packets_per_second = 2500; ///< From a member.
    static constexpr int max_answers_per_second = 50;   ///< To a customer who is not one.
    static constexpr std::size_t max_newcomers = 16384; ///< Past this, the oldest is forgotten.

    using Send = std::function<void(const Address&, BytesView)>;
    /// Codes and tokens are only as hard to guess as its numbers.
    using RandomBits = std::function<std::uint64_t()>;

    /// Players may ask for a room while there are fewer than `max_rooms`.
    Relay(std::size_t max_rooms, Send send, RandomBits random);

    /// Makes a room whatever the limit, and returns its code. It lasts until its last member goes.
    std::uint64_t open_room();

    void receive(const Address& from, BytesView bytes, Duration now);

    /// Says that nothing more will come from an address, so that nobody waits for it.
    void hang_up(const Address& address);

    /// Call every few milliseconds while anybody is connected.
    void update(Duration now);

    /// Ends every match, and lets nobody else in. Members go once they have heard.
    void close();

    std::size_t rooms() const { return rooms_.size(); }
    std::size_t members() const { return guests_.size(); }

private:
    /// Somebody who was sent a token, and has yet to show that it reached them.
    struct Newcomer {
        Address address;
        std::uint64_t token = 0;
        std::uint64_t code = 0;
        Duration expires{};
    };

    struct Guest : Member {
        Address address;
        std::uint64_t token = 0;
        Room* room = nullptr;
        Throttle packets{};
    };

    struct Booking {
        Room room;
        std::optional<Address::Host> customer{};
    };

    void take_hello(const Address& from, const Packet& hello);
    Guest* admit(const Address& from, std::uint64_t token);
    std::optional<Refusal> objection(const Address& from, std::uint64_t code) const;
    bool may_answer(const Address& stranger);
    void refuse(const Address& to, std::uint64_t id, Refusal refusal);
    void flush(Guest& guest);
    void remove_dismissed();

    std::size_t max_rooms_;
    Send send_;
    RandomBits random_;
    Uptime uptime_;
    Duration now_{};
    Duration next_check_{};
    bool closed_ = false;
    std::map<std::uint64_t, Booking> rooms_; // By code.
    std::map<std::uint64_t, Guest> guests_;  // By token.
    std::vector<Newcomer> newcomers_;        // A token's low bits say where.
    std::size_t next_newcomer_ = 0;
    std::uint64_t throttle_seed_;
    std::array<Throttle, 4096> answers_{}; // Shared out by hash, so strangers take no memory.
};

} // namespace retick::detail
