#pragma once

#include "assets/bytes.hpp"

namespace retick::detail {

/// XXH3, 64 bits. Pass an earlier result as `seed` to go on from it.
std::uint64_t digest(BytesView bytes, std::uint64_t seed = 0);

} // namespace retick::detail
