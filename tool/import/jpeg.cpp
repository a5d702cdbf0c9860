#include "import/formats.hpp"
namespace retick::detail {
Bitmap decode_jpeg(BytesView) { throw Error("unwritten"); }
} // namespace retick::detail
