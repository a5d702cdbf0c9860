#include "audio/mixer.hpp"

#include <retick/math.hpp>

namespace retick::detail {
namespace {

/// A full-scale square wave is far louder than any recording.
constexpr float tone_level = 0.2f;
/// Two milliseconds, which is enough not to click.
constexpr float attack_frames = 96;
/// After a peak, the limiter lets go over about a tenth of a second.
constexpr float limiter_release = 1.0f / 4800;

/// `value` within its range, where NaN counts as the low end.
float bounded(float value, float low, float high) { return value > low ? min(value, high) : low; }

/// Rounds off a jump at phase 0, whose harmonics would otherwise fold back as a whine.
float soften(float phase, float step) {
    if (phase < step) return -(1 - phase / step) * (1 - phase / step);
    if (phase > 1 - step) return (1 + (phase - 1) / step) * (1 + (phase - 1) / step);
    return 0;
}

float saw(float phase, float step) { return 2 * phase - 1 - soften(phase, step); }

} // namespace

float Mixer::Voice::next() {
    float value = 0;
    switch (wave) {
    case Wave::square:
        value = saw(phase < 0.5f ? phase + 0.5f : phase - 0.5f, step) - saw(phase, step);
        break;
    case Wave::sine: value = sin(2 * pi * phase); break;
    case Wave::triangle: value = 1 - 4 * abs(phase - 0.5f); break;
    case Wave::saw: value = saw(phase, step); break;
    case Wave::noise: value = static_cast<float>(noise >> 16) / 32768 - 1; break;
    }
    const float before = phase;
    phase += step;
    // Noise takes a new value eight times a cycle, so that pitch makes it rumble or hiss.
    if (static_cast<int>(before * 8) != static_cast<int>(phase * 8))
        noise = noise * 1664525 + 1013904223;
    if (phase >= 1) phase -= 1;
    step *= glide;
    const auto done = static_cast<float>(played++);
    return value * min(done / attack_frames, 1.0f) * (1 - done / static_cast<float>(length));
}

void Mixer::play(const Tone& tone) {
    constexpr float rate = sample_rate;
    const int length = to_int(bounded(tone.seconds, 0, 60) * rate);
    if (length == 0) return;
    const float pitch = bounded(tone.pitch, 1, rate / 3);
    const float end_pitch = tone.end_pitch > 0 ? bounded(tone.end_pitch, 1, rate / 3) : pitch;
    const float level = bounded(tone.volume, 0, 1) * tone_level;
    const float angle = (bounded(tone.pan, -1, 1) + 1) * pi / 4; // Equal power at every position.
    const Voice voice{tone.wave,
                      {level * cos(angle), level * sin(angle)},
                      length,
                      0,
                      0,
                      pitch / rate,
                      pow(end_pitch / pitch, 1 / static_cast<float>(length)),
                      0x9e3779b9};
    if (voices_.size() < max_voices)
        voices_.push_back(voice);
    else
        *std::ranges::min_element(voices_, {},
                                  [](const Voice& old) { return old.length - old.played; }) = voice;
}

void Mixer::mix(std::span<float> samples) {
    std::ranges::fill(samples, 0.0f);
    for (Voice& voice : voices_) {
        for (std::size_t index = 0; index + 1 < samples.size() && voice.played < voice.length;
             index += 2) {
            const float value = voice.next();
            samples[index] += value * voice.gains[0];
            samples[index + 1] += value * voice.gains[1];
        }
    }
    std::erase_if(voices_, [](const Voice& voice) { return voice.played == voice.length; });

    // Many sounds at once are turned down, not clipped.
    for (float& sample : samples) {
        limiter_gain_ = min(limiter_gain_ + limiter_release / 2, 1 / max(abs(sample), 1.0f));
        sample *= limiter_gain_;
    }
}

} // namespace retick::detail
