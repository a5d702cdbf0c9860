#include "assets/digest.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h> // xxhash would include it inside `extern "C"`.
#endif

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace retick::detail {

std::uint64_t digest(BytesView bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace retick::detail
