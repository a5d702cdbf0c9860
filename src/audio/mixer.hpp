#pragma once

#include <retick/sound.hpp>

#include <array>
#include <span>
#include <vector>

namespace retick::detail {

/// Turns the sounds that ticks ask for into samples. It knows nothing of devices or threads.
class Mixer {
public:
    static constexpr int sample_rate = 48000;
    /// Past this, a new sound replaces the one nearest its end.
    static constexpr std::size_t max_voices = 64;

    Mixer() { voices_.reserve(max_voices); }

    void play(const Tone& tone);

    /// Fills `samples` with left and right in turn, each from -1 to 1.
    void mix(std::span<float> samples);

private:
    struct Voice {
        Wave wave;
        std::array<float, 2> gains;
        int length; ///< In frames, as is `played`.
        int played;
        float phase; ///< In cycles, from 0 to 1.
        float step;  ///< Per frame.
        float glide; ///< Multiplies the step on each frame.
        std::uint32_t noise;

        float next();
    };

    std::vector<Voice> voices_;
    float limiter_gain_ = 1;
};

} // namespace retick::detail
