#include "import/formats.hpp"
namespace retick::detail {
void import_font(Import&) { throw Error("unwritten"); }
} // namespace retick::detail
