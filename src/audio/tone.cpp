#include "audio/tone.hpp"

#include <retick/math.hpp>

namespace retick::detail {
namespace {

/// A full-scale square wave is far louder than any recording.
constexpr float tone_level = 0.14f;
/// Long enough not to click.
constexpr float attack_seconds = 0.002f;

/// Rounds off a jump at phase 0, whose harmonics would otherwise fold back as a whine.
float soften(float phase, float step) {
    if (phase < step) return -(1 - phase / step) * (1 - phase / step);
    if (phase > 1 - step) return (1 + (phase - 1) / step) * (1 + (phase - 1) / step);
    return 0;
}

float saw(float phase, float step) { return 2 * phase - 1 - soften(phase, step); }

class Synthesizer final : public Decoder {
public:
    Synthesizer(const Tone& tone, int rate)
        : wave_(tone.wave), rate_(static_cast<float>(rate)),
          length_(floor(bounded(tone.seconds, 0, 60) * rate_)) {
        const float pitch = bounded(tone.pitch, 1, rate_ / 3);
        const float end_pitch = tone.end_pitch > 0 ? bounded(tone.end_pitch, 1, rate_ / 3) : pitch;
        first_step_ = step_ = pitch / rate_;
        glide_ = pow(double{end_pitch / pitch}, 1.0 / max(length_, 1.0f));
    }

    int rate() const override { return to_int(rate_); }

    std::size_t read(std::span<float> stereo) override {
        std::size_t frames = 0;
        for (; frames < stereo.size() / 2 && played_ < length_; ++frames)
            stereo[2 * frames] = stereo[2 * frames + 1] = next();
        return frames;
    }

    void rewind() override {
        played_ = 0;
        step_ = first_step_;
    }

private:
    float next() {
        const auto step = static_cast<float>(step_);
        float value = 0;
        switch (wave_) {
        case Waveform::square:
            value = saw(phase_ < 0.5f ? phase_ + 0.5f : phase_ - 0.5f, step) - saw(phase_, step);
            break;
        case Waveform::sine: value = sin(2 * pi * phase_); break;
        case Waveform::triangle: value = 1 - 4 * abs(phase_ - 0.5f); break;
        case Waveform::saw: value = saw(phase_, step); break;
        case Waveform::noise: value = static_cast<float>(noise_ >> 16) / 32768 - 1; break;
        }
        // Noise takes a new value eight times a cycle, so that pitch makes it rumble or hiss.
        if (to_int(phase_ * 8) != to_int((phase_ + step) * 8))
            noise_ = noise_ * 1664525 + 1013904223;
        phase_ += step - (phase_ + step >= 1 ? 1.0f : 0.0f);
        step_ *= glide_;
        const float envelope =
            min(played_ / (attack_seconds * rate_), 1.0f) * (1 - played_ / length_);
        played_ += 1;
        return value * envelope * tone_level;
    }

    Waveform wave_;
    float rate_;
    float length_; // In frames, as is `played_`.
    float played_ = 0;
    float phase_ = 0; // In cycles.
    double first_step_;
    double step_;
    double glide_; // Multiplies the step on each frame.
    std::uint32_t noise_ = 0x9e3779b9;
};

} // namespace

std::unique_ptr<Decoder> synthesize(const Tone& tone, int rate) {
    return std::make_unique<Synthesizer>(tone, rate);
}

} // namespace retick::detail
