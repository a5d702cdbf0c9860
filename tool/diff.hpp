#pragma once

#include <string>

namespace retick::detail {

/// What `retick diff` found.
struct Comparison {
    bool same;
    std::string words; ///< One line.
};

/// Compares two traces, two saves, or a save with the same tick of a trace. Throws if a file is
/// neither.
Comparison compare_files(const std::string& first, const std::string& second);

} // namespace retick::detail
