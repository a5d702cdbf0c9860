#include "net/inputs.hpp"

#include "history/input_coding.hpp"

namespace retick::detail {
namespace {

/// A machine that is this far behind will never catch up: 18 minutes at 60 ticks a second.
constexpr std::int64_t max_ticks_behind = 65536;
constexpr std::size_t max_waiting_size = std::size_t{16} << 20;

[[noreturn]] void give_up() { throw Error("this machine is too far behind to catch up"); }

/// What is not an input counts as no change, on every machine alike, so it harms only its sender.
PlayerInput decoded(BytesView coded, const PlayerInput& expected) {
    if (coded.empty()) return expected;
    try {
        ByteReader in(coded);
        PlayerInput input = read_input(in, expected);
        input.playing = true;
        return input;
    } catch (const Error&) {
        return expected;
    }
}

} // namespace

void Inputs::begin(std::int64_t tick, const TickInput& last) {
    begun_ = true;
    first_ = tick;
    confirmed_ = last;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) seats_[seat].last = last[seat];
    const Bytes waiting = std::exchange(waiting_, {});
    for (BytesView rest = waiting; !rest.empty();) take(Message::read(rest).value());
}

void Inputs::take(const Message& message) {
    if (!begun_) {
        if (waiting_.size() > max_waiting_size) give_up();
        return message.write(waiting_);
    }
    ByteReader in(message.body);
    if (message.sort == Message::Sort::seat) {
        own_ = in.count(max_players - 1);
    } else if (message.sort == Message::Sort::leave) {
        seats_[in.count(max_players - 1)].taken = false;
    } else if (message.sort == Message::Sort::enter) {
        const std::size_t which = in.count((1 << max_players) - 1);
        const auto tick = static_cast<std::int64_t>(in.count(max_match_ticks));
        // One who entered before the snapshot goes on from the input that it holds.
        for (std::size_t seat = 0; seat < seats_.size(); ++seat)
            if ((which >> seat & 1) != 0)
                seats_[seat] = {true, tick, tick,
                                tick < first_ ? seats_[seat].last : PlayerInput{.playing = true}};
    } else {
        const auto seat = static_cast<std::size_t>(message.sort);
        ++seats_[seat].heard;
        if (seat != own_) add(seat, message.body);
    }
}

Bytes Inputs::add_own(const PlayerInput& input) {
    const PlayerInput expected = continued(seats_[*own_].last);
    ByteWriter out;
    if (input != expected) write_input(out, input, expected);
    add(*own_, out.bytes()); // So that this machine runs exactly what the others will.
    return out.take();
}

void Inputs::add(std::size_t seat, BytesView coded) {
    Seat& sender = seats_[seat];
    const std::int64_t ahead = sender.next++ - first_;
    if (ahead < 0) return;
    if (ahead > max_ticks_behind) give_up();
    sender.last = decoded(coded, continued(sender.last));
    const std::size_t index = spent_ + static_cast<std::size_t>(ahead);
    if (index >= ticks_.size()) ticks_.resize(index + 1);
    ticks_[index][seat] = sender.last;
}

std::int64_t Inputs::known_of(std::size_t seat) const {
    return min(seats_[seat].next, seats_[seat].heard + trusted_ticks);
}

std::optional<std::size_t> Inputs::slowest() const {
    std::optional<std::size_t> found;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat)
        if (seats_[seat].taken && (!found || known_of(seat) < known_of(*found))) found = seat;
    return found;
}

std::int64_t Inputs::known() const {
    const auto seat = slowest();
    return seat ? max(known_of(*seat), first_) : first_;
}

TickInput Inputs::at(std::int64_t tick) const {
    const std::size_t index = spent_ + static_cast<std::size_t>(tick - first_);
    TickInput input = index < ticks_.size() ? ticks_[index] : TickInput{};
    for (std::size_t seat = 0; seat < seats_.size(); ++seat)
        if (seats_[seat].taken && tick >= seats_[seat].next)
            input[seat] = continued(seats_[seat].last);
    return input;
}

const TickInput& Inputs::confirm() {
    confirmed_ = at(first_);
    ++first_;
    spent_ = min(spent_ + 1, ticks_.size());
    if (2 * spent_ >= ticks_.size())
        ticks_.erase(ticks_.begin(),
                     ticks_.begin() + static_cast<std::ptrdiff_t>(std::exchange(spent_, 0)));
    return confirmed_;
}

} // namespace retick::detail
