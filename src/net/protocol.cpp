#include "net/protocol.hpp"

#include "assets/spelling.hpp"

#include <retick/text.hpp>

namespace retick::detail {
namespace {

constexpr std::size_t heading_size = 9; // The sort and the id.

/// No answer to a hello is longer, so a forged sender's address gains an attacker nothing.
constexpr std::size_t hello_size = 32;

constexpr std::uint64_t message_sorts = 32;

/// Crockford's base 32, which has no letters that are taken for one another.
constexpr std::string_view code_letters = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr int bits_per_letter = 5;

/// Takes a varint off the front. It throws nothing, so that a flood of garbage is cheap to refuse.
std::optional<std::uint64_t> take_number(BytesView& bytes) {
    constexpr std::size_t longest = 8;
    const BytesView front = bytes.substr(0, longest);
    if (std::ranges::all_of(front, [](char byte) { return (byte & 0x80) != 0; })) return {};
    ByteReader in(bytes);
    const std::uint64_t number = in.varint();
    bytes = in.rest();
    return number;
}

} // namespace

Bytes Packet::encode() const {
    ByteWriter out;
    out.reserve(hello_size + data.size());
    out.fixed(sort);
    out.fixed(id);
    if (sort == Sort::hello) {
        out.fixed(version);
        out.fixed(number);
        out.align(hello_size);
    } else if (sort == Sort::welcome) {
        out.fixed(number);
    } else if (sort == Sort::refusal) {
        out.fixed(static_cast<std::uint8_t>(number));
    } else {
        out.varint(received);
        out.varint(offset);
        out.raw(data);
    }
    return out.take();
}

std::optional<Packet> Packet::read(BytesView bytes) {
    if (bytes.size() <= heading_size || bytes.size() > max_packet_size) return {};
    ByteReader in(bytes);
    Packet packet{in.fixed<Sort>(), in.fixed<std::uint64_t>()}; // Braces fix the order.
    switch (packet.sort) {
    case Sort::hello:
        if (bytes.size() < hello_size) return {};
        packet.version = in.fixed<std::uint16_t>();
        packet.number = in.fixed<std::uint64_t>();
        return packet;
    case Sort::welcome:
        if (in.left() != sizeof packet.number) return {};
        packet.number = in.fixed<std::uint64_t>();
        return packet;
    case Sort::refusal:
        packet.number = in.fixed<std::uint8_t>();
        if (packet.number >= static_cast<std::uint64_t>(Refusal::count)) return {};
        return packet;
    case Sort::match_lane:
    case Sort::snapshot_lane:
        packet.data = in.rest();
        for (std::uint64_t* field : {&packet.received, &packet.offset}) {
            const auto number = take_number(packet.data);
            if (!number) return {};
            *field = *number;
        }
        return packet;
    }
    return {};
}

void Message::write(Bytes& out) const {
    out += numbers_body({body.size() * message_sorts + static_cast<std::uint64_t>(sort)});
    out += body;
}

std::optional<Message> Message::read(BytesView& bytes) {
    constexpr std::size_t longest_header = 3;
    BytesView rest = bytes;
    const auto header = take_number(rest);
    if (!header && bytes.size() < longest_header) return {};
    if (!header || *header / message_sorts > max_message_size ||
        *header % message_sorts >= static_cast<std::uint64_t>(Sort::count))
        throw Error("it is not a message");
    const auto size = static_cast<std::size_t>(*header / message_sorts);
    if (rest.size() < size) return {};
    bytes = rest.substr(size);
    return Message{static_cast<Sort>(*header % message_sorts), rest.substr(0, size)};
}

Bytes numbers_body(std::initializer_list<std::uint64_t> numbers) {
    ByteWriter out;
    for (const std::uint64_t number : numbers) out.varint(number);
    return out.take();
}

std::string Invitation::text() const {
    std::string all = address + '/';
    for (int shift = code_bits - bits_per_letter; shift >= 0; shift -= bits_per_letter)
        all += code_letters[static_cast<std::size_t>(code >> shift) % code_letters.size()];
    return all;
}

Invitation Invitation::read(std::string_view text) {
    const std::size_t slash = std::min(text.rfind('/'), text.size());
    Invitation invitation{std::string(text.substr(0, slash))};
    bool sound = slash != 0 && text.size() - slash == 1 + code_bits / bits_per_letter;
    for (std::size_t index = slash + 1; sound && index < text.size(); ++index) {
        const char letter = text[index];
        const std::size_t value =
            code_letters.find(letter >= 'A' ? static_cast<char>(letter | 0x20) : letter);
        sound = value != std::string_view::npos;
        invitation.code = invitation.code << bits_per_letter | value;
    }
    if (!sound || invitation.code == 0)
        throw Error(
            join("cannot join ", quoted_text(text),
                 ": give ADDRESS:PORT/CODE, with the code of 12 letters that the host has"));
    return invitation;
}

} // namespace retick::detail
