#pragma once

#include "assets/bytes.hpp"

namespace retick::detail {

/// Any PNG, as an image for a pack. Its numbers are taken as they are, as paint programs show them,
/// whatever gamma it declares.
Bytes import_png(BytesView file);

} // namespace retick::detail
