// Messages that arrive once and in order, over packets that may be lost, doubled or late.
#pragma once

#include "net/protocol.hpp"

#include <array>
#include <functional>
#include <vector>

namespace retick::detail {

/// Whether a message is worth a packet of its own, or can wait a little for company.
enum class Haste : std::uint8_t { urgent, lazy };

using SendPacket = std::function<void(BytesView)>;

/// A stream each way. Every packet repeats the latest bytes that have not been acknowledged, so a
/// lost input costs the time to the next packet, and not a round trip.
class Lane {
public:
    /// The most that may be on its way, or have arrived and not been read.
    static constexpr std::size_t window = 32768;

    explicit Lane(Packet::Sort sort) : sort_(sort) {}

    void send(const Message& message, Haste haste = Haste::urgent);

    /// The next that has arrived. It lasts until `take` is called. Throws if it is not a message.
    std::optional<Message> next();

    void take(const Packet& packet, Duration now);

    /// Sends whatever is due.
    void flush(std::uint64_t token, Duration now, const SendPacket& send);

    /// The bytes that the other end has yet to acknowledge.
    std::size_t backlog() const { return out_.size() - out_start_; }

private:
    struct Early {
        std::uint64_t offset;
        Bytes data;
    };

    void acknowledge(std::uint64_t received, Duration now);
    void append(std::uint64_t offset, BytesView data);
    Duration gap(Duration now) const;

    Packet::Sort sort_;

    Bytes out_;
    std::size_t out_start_ = 0; // Where in `out_` the acknowledged bytes end.
    std::uint64_t acknowledged_ = 0;
    std::size_t sent_ = 0; // Of the backlog.
    // Where the last few packets ended, oldest first. At 10% loss, an input that is in all of them
    // and its own is lost once in 100,000 times.
    std::array<std::uint64_t, 5> ends_{};
    bool urgent_ = false;
    Duration last_sent_ = -std::chrono::hours(1);
    Duration last_progress_{};
    Duration last_heard_{};

    Bytes in_;
    std::size_t read_ = 0;
    std::uint64_t received_ = 0;
    std::vector<Early> early_; // By offset. They came before something that goes ahead of them.
    bool owes_answer_ = false;
};

/// One end of the connection between a player and a relay.
struct Link {
    Lane match{Packet::Sort::match_lane};
    Lane snapshots{Packet::Sort::snapshot_lane};

    void take(const Packet& packet, Duration now) {
        (packet.sort == Packet::Sort::match_lane ? match : snapshots).take(packet, now);
    }
    void flush(std::uint64_t token, Duration now, const SendPacket& send) {
        match.flush(token, now, send);
        snapshots.flush(token, now, send);
    }
};

} // namespace retick::detail
