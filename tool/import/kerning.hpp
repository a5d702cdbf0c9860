#pragma once

#include "assets/bytes.hpp"
#include "assets/font.hpp"

namespace retick::detail {

/// The kerning between common Latin, Greek and Cyrillic characters, from a font file's GPOS or kern
/// table, in units of which `em` make the font's size.
std::vector<Font::Kerning> read_kerning(BytesView file, int em);

} // namespace retick::detail
