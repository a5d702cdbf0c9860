#include "import/formats.hpp"
namespace retick::detail {
void import_text(Import&) { throw Error("unwritten"); }
} // namespace retick::detail
