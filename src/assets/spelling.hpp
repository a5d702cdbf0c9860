// Help for a name that was not found.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace retick::detail {

/// Whether two names are the same but for letter case.
bool same_letters(std::string_view a, std::string_view b);

/// Whether two names are the same but for letter case, spaces, dashes and underscores.
bool same_name(std::string_view a, std::string_view b);

/// The fewest letters to add, drop, change or swap with the next, whatever their case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// ` (did you mean "x"?)` for the nearest of `known`, or nothing if there are none.
std::string suggestion(std::string_view wrong, std::span<const std::string_view> known);

/// `text` in double quotes, shortened if long and with control characters escaped, so that it fits
/// in a one-line message whatever it holds.
std::string quoted_text(std::string_view text);

} // namespace retick::detail
