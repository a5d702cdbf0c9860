// Alone in its file, so that the linker takes it only for a program with no pack of its own.
#include "host/embedded.hpp"

namespace retick::detail {

BytesView embedded_pack() { return {}; }

} // namespace retick::detail
