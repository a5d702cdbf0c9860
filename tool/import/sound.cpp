#include "import/formats.hpp"
namespace retick::detail {
void import_sound(Import&) { throw Error("unwritten"); }
} // namespace retick::detail
