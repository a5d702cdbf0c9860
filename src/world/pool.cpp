#include <retick/detail/pool.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {
namespace {

void list_parts(const Type& type, std::size_t offset, std::vector<Part>& parts) {
    if (type.form != Form::record) return;
    parts.push_back({type.id, offset});
    for (const Field& field : type.fields) list_parts(*field.type, offset + field.offset, parts);
}

} // namespace

Pool::Pool(const Kind& kind)
    : id_(kind.type->id), stride_(kind.type->size), page_shift_(page_shift_for(stride_)),
      page_mask_((1u << page_shift_) - 1), kind_(kind) {
    list_parts(*kind.type, 0, parts_);
}

Pool::Pool(const Pool& other) : Pool(other.kind_) { *this = other; }

Pool::~Pool() { truncate(0); }

Pool& Pool::operator=(const Pool& other) {
    if (this == &other) return *this;
    truncate(std::min(size(), other.size()));
    while (pages_.size() << page_shift_ < other.size()) add_pages();
    if (kind_.copy == nullptr) {
        for (std::uint32_t index = 0; index < other.size(); index = page_end(index))
            std::memcpy(at(index), other.at(index),
                        (std::min(page_end(index), other.size()) - index) * stride_);
    } else {
        for (std::uint32_t index = 0; index < other.size(); ++index)
            (index < size() ? kind_.assign : kind_.copy)(at(index), other.at(index));
    }
    slots_.reserve(other.slots_.capacity()); // Or a growing world would allocate on every copy.
    slots_ = other.slots_;
    removed_count_ = other.removed_count_;
    first_removed_ = other.first_removed_;
    return *this;
}

void Pool::compact() {
    std::uint32_t kept = first_removed();
    for (std::uint32_t index = kept; index < size();) {
        while (index < size() && removed(index)) ++index;
        const std::uint32_t run = index;
        while (index < size() && !removed(index)) ++index;
        shift_down(kept, run, index - run);
        kept += index - run;
    }
    truncate(kept);
    removed_count_ = 0;
}

void Pool::shift_down(std::uint32_t to, std::uint32_t from, std::uint32_t count) {
    std::copy_n(slots_.begin() + from, count, slots_.begin() + to);
    while (count > 0) {
        std::uint32_t moved = 1;
        if (kind_.move_assign != nullptr) {
            kind_.move_assign(at(to), at(from));
        } else {
            moved = std::min({count, page_end(to) - to, page_end(from) - from});
            std::memmove(at(to), at(from), moved * stride_);
        }
        to += moved;
        from += moved;
        count -= moved;
    }
}

void Pool::truncate(std::uint32_t count) {
    if (kind_.destroy != nullptr)
        for (std::uint32_t index = count; index < size(); ++index) kind_.destroy(at(index));
    slots_.resize(count);
}

void Pool::add_pages() {
    const std::size_t page =
        ((stride_ << page_shift_) + block_alignment - 1) / block_alignment * block_alignment;
    const std::size_t bytes =
        page * pages_.size() >= large_page ? std::max(large_page, page) : page;
    auto* block = static_cast<std::byte*>(
        blocks_.emplace_back(allocate_block(bytes, bytes), FreeBlock{bytes}).get());
    for (std::size_t offset = 0; offset + page <= bytes; offset += page)
        pages_.push_back(block + offset);
}

} // namespace retick::detail
