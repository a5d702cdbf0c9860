#include <retick/detail/blocks.hpp>

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace retick::detail {
namespace {

std::align_val_t alignment_for(std::size_t bytes) {
    return std::align_val_t{bytes >= large_page ? large_page : block_alignment};
}

} // namespace

void* allocate_block(std::size_t bytes, [[maybe_unused]] std::size_t dense) {
    void* block = ::operator new(bytes, alignment_for(bytes));
#ifdef __linux__
    if (dense >= large_page)
        madvise(block, dense / large_page * large_page, MADV_HUGEPAGE); // A hint.
#endif
    return block;
}

void free_block(void* block, std::size_t bytes) { ::operator delete(block, alignment_for(bytes)); }

} // namespace retick::detail
