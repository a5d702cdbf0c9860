#include "collide/search.hpp"

namespace retick::detail {

ProxyId* BroadPhase::Search::many_cells(Search search, const Grid& grid, std::size_t start,
                                        std::uint32_t wide, std::uint32_t tall) {
    // Rows that would run into each other are taken as one, so that no bucket is opened twice.
    const std::size_t size = grid.buckets.size();
    const std::uint64_t span = std::uint64_t{tall} * grid.stride + wide + 1;
    const bool joined = wide >= grid.stride || span > size;
    const std::size_t run =
        joined ? static_cast<std::size_t>(min<std::uint64_t>(span, size)) : wide + 1;

    // Heads are gathered and then followed in rounds, so that nothing branches on a body.
    std::array<ProxyId, 128> open; // NOLINT(*-member-init): set before use
    std::size_t count = 0;
    const auto follow = [&] {
        while (count != 0) {
            std::size_t left = 0;
            for (const ProxyId id : std::span(open).first(count)) {
                *search.next_ = id;
                search.next_ += hn::AllTrue(four, search.reaches(id)) ? 1 : 0;
                const ProxyId next = open[left] = search.proxies_[id].next;
                left += next != no_proxy ? 1 : 0;
            }
            count = left;
        }
    };
    for (std::uint32_t rows = joined ? 1 : tall + 1; rows > 0; --rows, start += grid.stride) {
        for (std::size_t bucket = start; bucket < start + run; ++bucket) {
            const ProxyId head = open[count] = grid.head(bucket);
            count += head != no_proxy ? 1 : 0;
            if (count == open.size()) follow();
        }
    }
    follow();
    return search.next_;
}

std::span<const ProxyId> BroadPhase::search(std::span<const Grid> grids, const Box& area,
                                            std::optional<Wanted> wanted) const {
    return Search(*this, lanes(area)).in(grids, [&](const Traits& traits) {
        return !wanted || wanted->takes(traits);
    });
}

} // namespace retick::detail
