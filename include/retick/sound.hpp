#pragma once

#include <cstdint>

namespace retick {

/// The shape of a tone.
enum class Wave : std::uint8_t { square, sine, triangle, saw, noise };

/// A generated sound, for `World::play`. It fades out over its length.
struct Tone {
    float pitch = 440;    ///< In hertz.
    float end_pitch = 0;  ///< The pitch slides here; 0 holds it.
    float seconds = 0.1f; ///< At most 60.
    Wave wave = Wave::square;
    float volume = 1; ///< From 0 to 1.
    float pan = 0;    ///< From -1 (left) to 1 (right).
};

} // namespace retick
