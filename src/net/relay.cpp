#include "net/relay.hpp"

#include "assets/digest.hpp"

namespace retick::detail {
namespace {

using namespace std::chrono_literals;

constexpr Duration check_interval = 100ms;

} // namespace

std::optional<Address::Host> Address::customer() const {
    constexpr Host loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    constexpr std::array<std::uint8_t, 12> mapped{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
    const bool ipv4 = std::equal(mapped.begin(), mapped.end(), host.begin());
    if (ipv4 ? host[mapped.size()] == 127 : host == loopback) return {};
    Host prefix = host;
    if (!ipv4) std::fill(prefix.begin() + 8, prefix.end(), 0);
    return prefix;
}

bool Throttle::allows(Duration now, int per_second) {
    if (paid_until_ >= now + 1s) return false;
    paid_until_ = std::max(paid_until_, now) + Duration(1s) / per_second;
    return true;
}

Relay::Relay(std::size_t max_rooms, Send send, RandomBits random)
    : max_rooms_(max_rooms), send_(std::move(send)), random_(std::move(random)),
      throttle_seed_(random_()) {}

std::uint64_t Relay::open_room() {
    while (true) {
        const std::uint64_t code = random_() >> (64 - code_bits);
        if (code != 0 && rooms_.try_emplace(code, Booking{Room(code)}).second) return code;
    }
}

void Relay::receive(const Address& from, BytesView bytes, Duration now) {
    now_ = uptime_.advance(now);
    const auto packet = Packet::read(bytes);
    if (!packet || packet->sort == Packet::Sort::welcome || packet->sort == Packet::Sort::refusal)
        return;
    if (packet->sort == Packet::Sort::hello) return take_hello(from, *packet);

    const auto found = guests_.find(packet->id);
    const bool known = found != guests_.end() && found->second.address == from;
    Guest* guest = known ? &found->second : admit(from, packet->id);
    if (guest == nullptr || !guest->packets.allows(now_, max_packets_per_second)) return;
    if (!guest->dismissed) {
        guest->heard = now_;
        guest->link.take(*packet, now_);
        guest->room->listen_to(*guest, now_);
        for (Member* member : guest->room->members()) flush(static_cast<Guest&>(*member));
    }
    if (guest->dismissed) refuse(from, guest->token, *guest->dismissed);
}

void Relay::take_hello(const Address& from, const Packet& hello) {
    if (!may_answer(from)) return;
    const auto refusal =
        hello.version != protocol_version ? Refusal::other_version : objection(from, hello.number);
    if (refusal) return refuse(from, hello.id, *refusal);

    const std::size_t place = next_newcomer_++ % max_newcomers;
    if (place == newcomers_.size()) newcomers_.emplace_back();
    const std::uint64_t token = random_() / max_newcomers * max_newcomers + place;
    newcomers_[place] = {from, token, hello.number, now_ + relay_patience};
    send_(from, Packet{Packet::Sort::welcome, hello.id, token}.encode());
}

// Only now is the address known to be the sender's own, and worth a room and more than an answer.
Relay::Guest* Relay::admit(const Address& from, std::uint64_t token) {
    const auto place = static_cast<std::size_t>(token % max_newcomers);
    Newcomer* newcomer = place < newcomers_.size() ? &newcomers_[place] : nullptr;
    const bool expected = newcomer != nullptr && newcomer->token == token &&
                          newcomer->address == from && now_ < newcomer->expires;
    if (const auto refusal = expected ? objection(from, newcomer->code) : Refusal::forgotten) {
        if (may_answer(from)) refuse(from, token, *refusal);
        return nullptr;
    }
    newcomer->expires = {};
    Booking& booking = rooms_.at(newcomer->code != 0 ? newcomer->code : open_room());
    if (newcomer->code == 0) booking.customer = from.customer();
    Guest& guest = guests_[token];
    guest.address = from;
    guest.token = token;
    guest.room = &booking.room;
    booking.room.admit(guest);
    return &guest;
}

std::optional<Refusal> Relay::objection(const Address& from, std::uint64_t code) const {
    if (code != 0) {
        const auto found = rooms_.find(code);
        return found == rooms_.end() ? Refusal::unknown_room : found->second.room.objection(now_);
    }
    if (closed_ || rooms_.size() >= max_rooms_) return Refusal::no_more_rooms;
    const auto customer = from.customer();
    const auto is_theirs = [&](const auto& entry) { return entry.second.customer == customer; };
    if (customer &&
        std::ranges::count_if(rooms_, is_theirs) >= std::ptrdiff_t{max_rooms_per_customer})
        return Refusal::no_more_rooms;
    return {};
}

bool Relay::may_answer(const Address& stranger) {
    const auto customer = stranger.customer();
    if (!customer) return true;
    const std::uint64_t hash =
        digest({reinterpret_cast<const char*>(customer->data()), customer->size()}, throttle_seed_);
    return answers_[static_cast<std::size_t>(hash % answers_.size())].allows(
        now_, max_answers_per_second);
}

void Relay::refuse(const Address& to, std::uint64_t id, Refusal refusal) {
    send_(to, Packet{Packet::Sort::refusal, id, static_cast<std::uint64_t>(refusal)}.encode());
}

void Relay::flush(Guest& guest) {
    guest.link.flush(guest.token, now_, [&](BytesView packet) { send_(guest.address, packet); });
}

void Relay::hang_up(const Address& address) {
    for (auto& [token, guest] : guests_)
        if (guest.address == address && !guest.dismissed)
            guest.room->dismiss(guest, Refusal::forgotten, now_);
}

void Relay::update(Duration now) {
    now_ = uptime_.advance(now);
    if (now_ >= next_check_ || closed_) {
        next_check_ = now_ + check_interval;
        for (auto& [code, booking] : rooms_) booking.room.check_patience(now_);
        remove_dismissed();
    }
    for (auto& [token, guest] : guests_)
        if (!guest.dismissed) flush(guest);
}

void Relay::remove_dismissed() {
    std::vector<std::uint64_t> emptied;
    std::erase_if(guests_, [&](const auto& entry) {
        const Guest& guest = entry.second;
        if (guest.dismissed && guest.room->members().empty()) emptied.push_back(guest.room->code());
        return guest.dismissed.has_value();
    });
    for (const std::uint64_t code : emptied) rooms_.erase(code);
}

void Relay::close() {
    closed_ = true;
    for (auto& [code, booking] : rooms_) booking.room.end(Ending::closed);
}

} // namespace retick::detail
