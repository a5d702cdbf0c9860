#pragma once

#include "audio/decoder.hpp"

namespace retick::detail {

/// WAV, Ogg, MP3 or FLAC. Throws if it is none of them, or has more than two channels.
std::unique_ptr<Decoder> open_sound(std::string_view file);

} // namespace retick::detail
