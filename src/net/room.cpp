#include "net/room.hpp"

namespace retick::detail {
namespace {

using namespace std::chrono_literals;
using Sort = Message::Sort;

constexpr std::size_t max_report_size = 8;
constexpr Duration report_gap = 100ms;

/// A member this quiet may be the very one who is knocking, after starting their game again.
constexpr Duration quiet = 1s;

void require(bool holds) {
    if (!holds) throw Error("it breaks the protocol");
}

std::uint64_t unsigned_tick(std::int64_t tick) { return static_cast<std::uint64_t>(tick); }

} // namespace

std::optional<Refusal> Room::objection(Duration now) const {
    if (ended_ || (!terms_ && !members_.empty())) return Refusal::unknown_room;
    const auto lively = std::ranges::count_if(
        members_, [now](const Member* member) { return now - member->heard < quiet; });
    if (lively >= max_players || members_.size() >= 2 * seats_.size()) return Refusal::room_full;
    return {};
}

void Room::admit(Member& member) {
    members_.push_back(&member);
    if (terms_) greet(member);
}

void Room::greet(Member& member) {
    member.link.match.send({Sort::terms, numbers_body({code_, started_ ? 1u : 0u}) + *terms_});
    for (std::size_t seat = 0; seat < seats_.size(); ++seat)
        if (seats_[seat].member != nullptr)
            member.link.match.send(
                {Sort::enter, numbers_body({1u << seat, unsigned_tick(seats_[seat].next)})});
}

void Room::listen_to(Member& member, Duration now) {
    try {
        while (!member.dismissed) {
            const auto message = member.link.match.next();
            if (!message) break;
            take(member, *message, now);
        }
    } catch (const Error&) {
        dismiss(member, Refusal::broke_rules, now);
    }
    pass_snapshots(now);
}

void Room::take(Member& member, const Message& message, Duration now) {
    if (message.sort == Sort::leave) return dismiss(member, Refusal::forgotten, now);
    if (ended_) return;
    ByteReader in(message.body);
    if (message.sort == Sort::terms) return take_terms(in);
    if (message.sort == Sort::report) return take_report(member, in, now);
    require(terms_.has_value());
    switch (message.sort) {
    case Sort::input: return take_input(member, message.body, now);
    case Sort::ready: return take_ready(member, in.count(max_players - 1), now);
    case Sort::hash: require(member.seat.has_value()); return take_hash(in);
    case Sort::want_snapshot:
        require(!member.ready);
        member.wants_snapshot = true;
        return;
    default: require(false);
    }
}

void Room::take_terms(ByteReader& in) {
    require(!terms_);
    wanted_ = in.count(max_players);
    require(wanted_ != 0 && in.left() <= max_terms_size);
    terms_ = in.rest();
    greet(*members_.front());
}

void Room::take_input(Member& member, BytesView input, Duration now) {
    require(member.seat && input.size() <= max_input_size);
    Seat& seat = seats_[*member.seat];
    require(seat.next - slowest() < max_lead);
    ++seat.next;
    seat.moved = now;
    const Message message{static_cast<Sort>(*member.seat), input};
    for (Member* other : members_)
        other->link.match.send(message, other == &member ? Haste::lazy : Haste::urgent);
}

void Room::take_hash(ByteReader& in) {
    const auto tick = static_cast<std::int64_t>(in.count(max_match_ticks));
    const auto hash = static_cast<std::uint32_t>(in.count(0xffffffff));
    Check& check = checks_[static_cast<std::size_t>(tick / hash_interval) % checks_.size()];
    if (check.tick < tick)
        check = {tick, hash};
    else if (check.tick == tick && check.hash != hash)
        end(Ending::desync, tick);
}

void Room::take_ready(Member& member, std::size_t wish, Duration now) {
    require(!member.ready && !member.wants_snapshot && taker_ != &member);
    member.ready = true;
    if (!started_) return start_if_all_are_in(now);

    std::size_t seat = wish;
    if (seats_[seat].member != nullptr)
        seat = static_cast<std::size_t>(std::ranges::find(seats_, nullptr, &Seat::member) -
                                        seats_.begin());
    if (seat == seats_.size()) return dismiss(member, Refusal::room_full, now);
    const std::int64_t tick = furthest() + trusted_ticks;
    give_seat(member, seat, tick, now);
    tell_all({Sort::enter, numbers_body({1u << seat, unsigned_tick(tick)})});
}

void Room::take_report(Member& member, ByteReader& in, Duration now) {
    require(in.left() <= max_report_size);
    member.link.match.send({Sort::pong});
    if (!member.seat || (member.reported && now - *member.reported < report_gap)) return;
    member.reported = now;
    tell_all({Sort::report, numbers_body({*member.seat}).append(in.rest())}, Haste::lazy);
}

void Room::start_if_all_are_in(Duration now) {
    const auto ready = static_cast<std::size_t>(std::ranges::count(members_, true, &Member::ready));
    if (ready < wanted_) return tell_all({Sort::lobby, numbers_body({ready, wanted_})});
    started_ = true;
    std::size_t seat = 0;
    for (Member* member : members_)
        if (member->ready) give_seat(*member, seat++, 0, now);
    tell_all({Sort::enter, numbers_body({(1u << seat) - 1, 0})});
}

void Room::give_seat(Member& member, std::size_t seat, std::int64_t tick, Duration now) {
    seats_[seat] = {&member, tick, now};
    member.seat = seat;
    member.link.match.send({Sort::seat, numbers_body({seat})});
}

void Room::dismiss(Member& member, Refusal refusal, Duration now) {
    member.dismissed = refusal;
    std::erase(members_, &member);
    if (taker_ == &member) taker_ = nullptr;
    if (giver_ == &member) {
        if (taker_ != nullptr) taker_->wants_snapshot = true;
        giver_ = taker_ = nullptr;
    }
    if (ended_) return;
    if (!started_ && member.ready) start_if_all_are_in(now);
    if (!member.seat) return;
    seats_[*member.seat].member = nullptr;
    for (Seat& seat : seats_) seat.moved = now; // They may all have been waiting for this one.
    tell_all({Sort::leave, numbers_body({*member.seat})});
    if (std::ranges::none_of(members_, &Member::ready)) end(Ending::deserted);
}

void Room::check_patience(Duration now) {
    for (Seat& seat : seats_)
        if (seat.next != slowest() || ended_) seat.moved = now;
    const auto is_lost = [&](const Member* member) {
        return now - member->heard > relay_patience || member->link.match.backlog() > max_backlog ||
               (member->seat && now - seats_[*member->seat].moved > relay_patience);
    };
    // The quietest goes first, since it is the likeliest reason for the others standing still.
    for (Member* lost = nullptr;; lost = nullptr) {
        for (Member* member : members_)
            if (is_lost(member) && (lost == nullptr || member->heard < lost->heard)) lost = member;
        if (lost == nullptr) break;
        dismiss(*lost, Refusal::forgotten, now);
    }
    pass_snapshots(now);
}

void Room::begin_snapshot() {
    const auto taker = std::ranges::find(members_, true, &Member::wants_snapshot);
    if (taker == members_.end()) return;
    const auto giver = std::ranges::find(members_, true, &Member::ready);
    if (giver == members_.end()) return end(Ending::deserted);
    giver_ = *giver;
    taker_ = *taker;
    taker_->wants_snapshot = false;
    snapshot_size_ = 0;
    taker_->link.snapshots.send({Sort::first_piece});
    // Past every input that the taker came too late to hear.
    giver_->link.match.send(
        {Sort::want_snapshot, numbers_body({started_ ? unsigned_tick(furthest() + 1) : 0})});
}

// Pieces are left with their giver until the taker has room, so a relay never holds a snapshot.
void Room::pass_snapshots(Duration now) {
    if (ended_) return;
    if (giver_ == nullptr) begin_snapshot();
    try {
        while (giver_ != nullptr &&
               (taker_ == nullptr || taker_->link.snapshots.backlog() < 2 * Lane::window)) {
            const auto piece = giver_->link.snapshots.next();
            if (!piece) return;
            snapshot_size_ += piece->body.size();
            require((piece->sort == Sort::piece || piece->sort == Sort::last_piece) &&
                    snapshot_size_ <= max_snapshot_size);
            if (taker_ != nullptr) taker_->link.snapshots.send(*piece);
            if (piece->sort == Sort::last_piece) giver_ = taker_ = nullptr;
        }
    } catch (const Error&) {
        dismiss(*giver_, Refusal::broke_rules, now);
    }
}

void Room::end(Ending ending, std::int64_t tick) {
    if (std::exchange(ended_, true)) return;
    tell_all({Sort::end, numbers_body({static_cast<std::uint64_t>(ending), unsigned_tick(tick)})});
}

void Room::tell_all(const Message& message, Haste haste) {
    for (Member* member : members_) member->link.match.send(message, haste);
}

std::int64_t Room::furthest() const { return std::ranges::max(seats_, {}, &Seat::next).next; }

std::int64_t Room::slowest() const {
    std::int64_t tick = furthest();
    for (const Seat& seat : seats_)
        if (seat.member != nullptr) tick = std::min(tick, seat.next);
    return tick;
}

} // namespace retick::detail
