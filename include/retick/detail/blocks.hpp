// Memory for the large arrays of a world. With a million entities, page faults and missed address
// translations cost more than the work, so large blocks ask for the system's large pages.
#pragma once

#include <cstddef>
#include <vector>

namespace retick::detail {

inline constexpr std::size_t block_alignment = 64;
inline constexpr std::size_t large_page = std::size_t{2} << 20;

/// `dense` is how much of it, from the start, will surely be used.
void* allocate_block(std::size_t bytes, std::size_t dense);
void free_block(void* block, std::size_t bytes);

struct FreeBlock {
    std::size_t bytes;
    void operator()(void* block) const { free_block(block, bytes); }
};

template <class T> struct BlockAllocator {
    using value_type = T; // NOLINT(*-naming)

    BlockAllocator() = default;
    template <class Other> BlockAllocator(BlockAllocator<Other> /*other*/) {}

    /// A vector that has just doubled is half full.
    T* allocate(std::size_t count) {
        return static_cast<T*>(allocate_block(count * sizeof(T), count * sizeof(T) / 2));
    }
    void deallocate(T* items, std::size_t count) { free_block(items, count * sizeof(T)); }

    friend bool operator==(BlockAllocator, BlockAllocator) = default;
};

template <class T> using LargeVector = std::vector<T, BlockAllocator<T>>;

} // namespace retick::detail
