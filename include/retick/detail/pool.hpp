// The entities of one kind, side by side in the order they were spawned.
#pragma once

#include <retick/detail/blocks.hpp>
#include <retick/detail/type.hpp>

#include <bit>
#include <memory>
#include <vector>

namespace retick {

class Canvas;
class SavedEntity;
class World;
struct Settings;
struct Touch;

namespace detail {

class Pool;

/// What the engine knows of a kind. A hook that the kind lacks is null.
struct Kind {
    const Type* type = nullptr;

    void (*create)(void* to) = nullptr;
    // These four are null for a kind that can be copied as bytes.
    void (*copy)(void* to, const void* from) = nullptr;
    void (*assign)(void* to, const void* from) = nullptr;
    void (*move_assign)(void* to, void* from) = nullptr;
    void (*destroy)(void* entity) = nullptr;

    void (*start)(void* entity, World&) = nullptr;
    void (*update)(void* entity, World&) = nullptr;
    /// Updates the entities from `begin` up to `end`, which share a page, with the hook inlined.
    void (*update_page)(const Pool&, std::uint32_t begin, std::uint32_t end, World&) = nullptr;
    void (*on_touch)(void* entity, World&, const Touch&) = nullptr;
    void (*on_leave)(void* entity, World&, const Touch&) = nullptr;
    void (*on_load)(void* entity, World&, const SavedEntity&) = nullptr;
    void (*draw)(const void* entity, Canvas&) = nullptr;
    void (*configure)(const void* root, Settings&) = nullptr;
    float draw_radius = 0;
};

/// A struct inside a kind, at any depth. The kind itself is the first of its parts.
struct Part {
    TypeId id;
    std::size_t offset;
};

/// Grows by pages that never move, so a reference to an entity lasts until `compact`.
class Pool {
public:
    explicit Pool(const Kind& kind);
    Pool(const Pool& other);
    Pool(Pool&&) noexcept = default;
    /// Copies the entities of a pool of the same kind, into the memory that this one has.
    Pool& operator=(const Pool& other);
    Pool& operator=(Pool&&) = delete;
    ~Pool();

    const Kind& kind() const { return kind_; }
    TypeId id() const { return id_; }
    std::span<const Part> parts() const { return parts_; }

    /// Counts the removed entities too, until `compact`.
    std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }
    std::uint32_t living() const { return size() - removed_count_; }
    std::uint32_t slot(std::uint32_t index) const { return slots_[index] & ~removed_bit; }
    bool any_removed() const { return removed_count_ != 0; }
    bool removed(std::uint32_t index) const {
        return removed_count_ != 0 && (slots_[index] & removed_bit) != 0;
    }

    std::byte* at(std::uint32_t index) const {
        return pages_[index >> page_shift_] + (index & page_mask_) * stride_;
    }
    /// The same for a caller that knows the kind, and so the shape of its pages.
    template <class T> T* at(std::uint32_t index) const {
        constexpr std::uint32_t shift = page_shift_for(sizeof(T));
        return reinterpret_cast<T*>(pages_[index >> shift]) + (index & ((1u << shift) - 1));
    }
    std::size_t stride() const { return stride_; }
    std::uint32_t page_capacity() const { return page_mask_ + 1; }
    std::size_t page_count() const { return pages_.size(); }
    /// The index after the last one in the page of `index`.
    std::uint32_t page_end(std::uint32_t index) const { return (index | page_mask_) + 1; }

    /// Memory for one more entity, which the caller constructs at once.
    void* add(std::uint32_t slot) {
        if ((size() >> page_shift_) == pages_.size()) add_pages();
        slots_.push_back(slot);
        return at(size() - 1);
    }

    void remove(std::uint32_t index) {
        slots_[index] |= removed_bit;
        first_removed_ = removed_count_++ == 0 || index < first_removed_ ? index : first_removed_;
    }

    /// Everything before this index stays where it is in `compact`.
    std::uint32_t first_removed() const { return removed_count_ != 0 ? first_removed_ : size(); }

    /// Closes the gaps that removed entities left, keeping the order.
    void compact();

private:
    static constexpr std::uint32_t removed_bit = 0x80000000;

    /// 64 KiB: large enough that loops rarely leave a page, small enough that one entity wastes
    /// little.
    static constexpr std::uint32_t page_shift_for(std::size_t stride) {
        return static_cast<std::uint32_t>(std::bit_width(65536 / stride | 1)) - 1;
    }

    void add_pages();
    void shift_down(std::uint32_t to, std::uint32_t from, std::uint32_t count);
    void truncate(std::uint32_t count);

    TypeId id_;
    std::size_t stride_;
    std::uint32_t page_shift_;
    std::uint32_t page_mask_;
    std::uint32_t removed_count_ = 0;
    std::uint32_t first_removed_ = 0;
    std::vector<std::byte*> pages_;
    std::vector<std::unique_ptr<void, FreeBlock>> blocks_; // Each holds one page or more.
    LargeVector<std::uint32_t> slots_;
    std::vector<Part> parts_;
    Kind kind_;
};

/// An entity's memory, and the pool that tells what is in it.
struct Entity {
    const Pool* pool = nullptr;
    std::byte* data = nullptr;

    template <class T> T* part() const {
        constexpr TypeId wanted = type_id<std::remove_const_t<T>>;
        if (pool->id() == wanted) return reinterpret_cast<T*>(data);
        for (const Part& candidate : pool->parts())
            if (candidate.id == wanted) return reinterpret_cast<T*>(data + candidate.offset);
        return nullptr;
    }
};

} // namespace detail
} // namespace retick
