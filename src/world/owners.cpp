#include "world/owners.hpp"

#include <retick/error.hpp>

#include <algorithm>

namespace retick::detail {

Owners::Page Owners::page_of(std::uintptr_t address) const {
    for (const bool fresh : {false, true}) {
        if (fresh) list_pages();
        const auto after = std::ranges::upper_bound(pages_, address, {}, &Page::address);
        if (after != pages_.begin() && address - after[-1].address < after[-1].bytes)
            return after[-1];
    }
    refuse();
}

void Owners::list_pages() const {
    pages_.clear();
    for (std::uint32_t kind = 0; kind < store_.pools().size(); ++kind) {
        const Pool& pool = store_.pools()[kind];
        const auto stride = static_cast<std::uint32_t>(pool.stride());
        for (std::uint32_t page = 0; page < pool.page_count(); ++page) {
            const std::uint32_t first = page * pool.page_capacity();
            pages_.push_back({reinterpret_cast<std::uintptr_t>(pool.at(first)),
                              pool.page_capacity() * stride, stride, kind, first});
        }
    }
    std::ranges::sort(pages_, {}, &Page::address);
}

void Owners::refuse() {
    throw Error("the world was handed a value that is not part of a spawned entity (pass the "
                "entity's own field, not a copy or an element of a vector)");
}

} // namespace retick::detail
