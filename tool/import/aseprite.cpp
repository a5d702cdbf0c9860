#include "import/formats.hpp"
namespace retick::detail {
void import_aseprite(Import&) { throw Error("unwritten"); }
} // namespace retick::detail
