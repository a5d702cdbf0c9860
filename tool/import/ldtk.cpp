#include "import/formats.hpp"
namespace retick::detail {
void import_ldtk(Import&) { throw Error("unwritten"); }
} // namespace retick::detail
