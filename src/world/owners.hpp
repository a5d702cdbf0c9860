#pragma once

#include <retick/detail/store.hpp>

namespace retick::detail {

/// Finds the entity that a reference points into. This is what lets a hook say `w.move(body)` and
/// `w.remove(*this)`. The answer does not depend on where pages happen to lie.
class Owners {
public:
    struct Owner {
        Place place;
        std::uint32_t offset; ///< Of the part within the entity.
    };

    explicit Owners(const Store& store) : store_(store) {}

    /// Throws if `part` is not inside an entity.
    Owner find(const void* part) const {
        const auto address = reinterpret_cast<std::uintptr_t>(part);
        if (address - recent_.address >= recent_.bytes) recent_ = page_of(address);
        const auto offset = static_cast<std::uint32_t>(address - recent_.address);
        const std::uint32_t index = recent_.first + offset / recent_.stride;
        if (index >= store_.pools()[recent_.kind].size()) refuse();
        return {{recent_.kind, index}, offset % recent_.stride};
    }

private:
    struct Page {
        std::uintptr_t address = 0;
        std::uint32_t bytes = 0;
        std::uint32_t stride = 1;
        std::uint32_t kind = 0;
        std::uint32_t first = 0;
    };

    Page page_of(std::uintptr_t address) const;
    void list_pages() const;
    [[noreturn]] static void refuse();

    const Store& store_;
    mutable std::vector<Page> pages_; // By address. A pool never gives a page back.
    mutable Page recent_;
};

} // namespace retick::detail
