#include "import/formats.hpp"
namespace retick::detail {
void import_aseprite_json(Import&) { throw Error("unwritten"); }
} // namespace retick::detail
