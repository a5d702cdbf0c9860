#pragma once

#include <string>

namespace retick::detail {

/// Shows an asset file in a window or, if `screenshot` is a path, draws it there at its own size.
/// `file` may end in "#PART", for a level or a layer.
void view_file(const std::string& file, const std::string& screenshot);

} // namespace retick::detail
