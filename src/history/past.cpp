#include "history/past.hpp"

#include <utility>

namespace retick::detail {
namespace {

/// Sections are compared this many bytes at a time.
constexpr std::size_t word = 8;

/// What an allocator adds to each block.
constexpr std::size_t block_overhead = 16;

/// The size of `to`, and then each run that differs, with its distance from the one before.
void write_changes(ByteWriter& out, BytesView from, BytesView to) {
    const std::size_t shared = min(from.size(), to.size());
    const auto same = [&](std::size_t at) {
        return at + word <= shared && std::memcmp(from.data() + at, to.data() + at, word) == 0;
    };
    out.varint(to.size());
    for (std::size_t done = from == to ? to.size() : 0; done < to.size();) {
        std::size_t begin = done;
        while (same(begin)) begin += word;
        std::size_t end = begin;
        while (end < to.size() && !same(end)) end = min(end + word, to.size());
        if (begin == end) break;
        out.string(to.substr(begin, end - begin));
        out.varint(begin - done);
        done = end;
    }
    out.string({});
}

void apply_changes(ByteReader& in, Bytes& section) {
    section.resize(static_cast<std::size_t>(in.varint()));
    std::size_t done = 0;
    for (BytesView run = in.string(); !run.empty(); run = in.string()) {
        done += static_cast<std::size_t>(in.varint());
        done += run.copy(section.data() + done, run.size());
    }
}

} // namespace

void Past::push(const State& state, std::size_t budget) {
    std::size_t least = 0;
    for (const Pool& pool : state.store.pools()) least += pool.size() * pool.stride();
    if (least > budget) return keep_only(0); // Not even this one would fit.

    Frozen next = freeze(state, latest_);
    if (size() != 0) {
        ByteWriter out;
        for (std::size_t section = 0; section < next.sections.size(); ++section)
            write_changes(out, next.sections[section], latest_.sections[section]);
        const std::size_t tables =
            latest_.tables == next.tables ? 0 : latest_.tables->bytes_beyond(*next.tables);
        earlier_.push_back({out.bytes(), latest_.tables, // A copy has no room to spare.
                            sizeof(Earlier) + block_overhead + out.bytes().size() + tables});
        earlier_bytes_ += earlier_.back().bytes;
    }
    latest_ = std::move(next);
    while (size() != 0 && bytes() > budget) keep_only(size() - 1);
}

Frozen Past::pop() {
    if (earlier_.empty()) return std::exchange(latest_, {});
    Frozen taken = latest_;
    const Earlier& earlier = earlier_.back();
    ByteReader in(earlier.changes);
    for (Bytes& section : latest_.sections) apply_changes(in, section);
    latest_.tables = earlier.tables;
    earlier_bytes_ -= earlier.bytes;
    earlier_.pop_back();
    return taken;
}

void Past::keep_only(std::size_t count) {
    for (; !earlier_.empty() && size() > count; earlier_.pop_front())
        earlier_bytes_ -= earlier_.front().bytes;
    if (count == 0) latest_ = {};
}

} // namespace retick::detail
