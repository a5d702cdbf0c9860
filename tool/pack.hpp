#pragma once

#include <string>

namespace retick::detail {

/// Imports a folder. An output that ends in .cpp is a source file that embeds the pack; any other
/// is the pack itself.
void pack_folder(const std::string& folder, const std::string& output);

} // namespace retick::detail
