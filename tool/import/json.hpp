#pragma once

#include "assets/bytes.hpp"

#include <nlohmann/json.hpp>

namespace retick::detail {

using Json = nlohmann::ordered_json;

/// Far deeper than any editor writes, and shallow enough for code that recurses.
inline constexpr int max_nesting = 100;

/// Throws, with the line and column, if it is not JSON or is nested past `max_nesting`.
Json parse_json(BytesView text);

} // namespace retick::detail
