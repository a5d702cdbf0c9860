#pragma once

#include <filesystem>

namespace retick::detail {

/// Fills a folder that is empty, or not there yet, from `templates/common` and `templates/sort`.
void new_project(const std::filesystem::path& folder, const std::filesystem::path& templates,
                 const std::string& sort);

} // namespace retick::detail
