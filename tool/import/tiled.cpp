#include "import/formats.hpp"
namespace retick::detail {
void import_tiled(Import&) { throw Error("unwritten"); }
} // namespace retick::detail
