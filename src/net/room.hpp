// One match as a relay sees it. It puts what the players say in one order and tells everybody, so
// they agree on who played which ticks. Inputs, terms and snapshots are only bytes to it.
#pragma once

#include "net/link.hpp"

#include <retick/controls.hpp>

#include <array>

namespace retick::detail {

/// Somebody in a room: playing, or on the way to it.
struct Member {
    Link link{};
    Duration heard{};
    std::optional<Refusal> dismissed{}; ///< Set once they are out of the room.

    bool ready = false; ///< They have the world, and have caught up.
    bool wants_snapshot = false;
    std::optional<std::size_t> seat{};
    std::optional<Duration> reported{};
};

class Room {
public:
    /// Past this many bytes that a member has not acknowledged, they are dropped.
    static constexpr std::size_t max_backlog = 256 << 10;

    /// No honest player's input is this many ticks ahead of another's.
    static constexpr std::int64_t max_lead = 256;

    explicit Room(std::uint64_t code) : code_(code) {}

    /// Why there is no place for another member, if there is none.
    std::optional<Refusal> objection(Duration now) const;

    /// The member must stay where it is until it has been dismissed.
    void admit(Member& member);

    /// Acts on what has arrived from a member.
    void listen_to(Member& member, Duration now);

    /// Puts a member out, and frees their seat.
    void dismiss(Member& member, Refusal refusal, Duration now);

    /// Drops those who have gone quiet, or keep the rest waiting.
    void check_patience(Duration now);

    /// Tells everybody that the match is over.
    void end(Ending ending, std::int64_t tick = 0);

    std::uint64_t code() const { return code_; }
    const std::vector<Member*>& members() const { return members_; }

private:
    struct Seat {
        Member* member = nullptr;
        std::int64_t next = 0; ///< The tick that its next input is for.
        Duration moved{};      ///< When that last changed, or another seat was further behind.
    };

    struct Check {
        std::int64_t tick = -1;
        std::uint32_t hash = 0;
    };

    void take(Member& member, const Message& message, Duration now);
    void take_terms(ByteReader& in);
    void take_input(Member& member, BytesView input, Duration now);
    void take_hash(ByteReader& in);
    void take_ready(Member& member, std::size_t wish, Duration now);
    void take_report(Member& member, ByteReader& in, Duration now);

    void greet(Member& member);
    void start_if_all_are_in(Duration now);
    void give_seat(Member& member, std::size_t seat, std::int64_t tick, Duration now);
    void pass_snapshots(Duration now);
    void begin_snapshot();
    void tell_all(const Message& message, Haste haste = Haste::urgent);

    std::int64_t furthest() const;
    std::int64_t slowest() const;

    std::uint64_t code_;
    std::optional<Bytes> terms_;
    std::size_t wanted_ = 0; // How many players it starts with.
    bool started_ = false;
    bool ended_ = false;
    std::vector<Member*> members_; // Oldest first.
    std::array<Seat, max_players> seats_{};
    std::array<Check, 2 * max_lead / hash_interval> checks_{};

    // One snapshot passes at a time. If its taker leaves, the rest of it is thrown away.
    Member* giver_ = nullptr;
    Member* taker_ = nullptr;
    std::size_t snapshot_size_ = 0;
};

} // namespace retick::detail
