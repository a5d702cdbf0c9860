#pragma once

#include "audio/decoder.hpp"

#include <retick/sound.hpp>

namespace retick::detail {

std::unique_ptr<Decoder> synthesize(const Tone& tone, int rate);

/// `value` within its range, where NaN counts as the low end.
constexpr float bounded(float value, float low, float high) {
    return value > high ? high : value > low ? value : low;
}

} // namespace retick::detail
