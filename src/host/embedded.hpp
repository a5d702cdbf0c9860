#pragma once

#include "assets/bytes.hpp"

namespace retick::detail {

/// The program's asset pack, compressed. `retick pack` writes the source file that defines it.
BytesView embedded_pack();

} // namespace retick::detail
