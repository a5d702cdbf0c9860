// Where two states differ. They are compared as JSON, which is what a trace and a save can share.
#pragma once

#include "history/frozen.hpp"

#include <nlohmann/json.hpp>

namespace retick::detail {

using Json = nlohmann::ordered_json;

/// On one line, whatever its strings hold.
std::string text_of(const Json& json);

/// A frozen state as a trace has it, but with the world's own fields in place of the hash. Throws
/// if it is damaged.
Json state_json(const Layout& layout, const Frozen& frozen);

/// Names the first entity and field in which two of those, or of a trace's lines, differ, with both
/// values. Of the hash and the world's fields, it compares what both have. Empty if they agree.
std::string first_difference(const Json& first, const Json& second);

} // namespace retick::detail
