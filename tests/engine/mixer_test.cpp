#include "support.hpp"

#include "audio/mixer.hpp"

namespace retick::detail {
namespace {

std::vector<float> channel(Mixer& mixer, std::size_t side,
                           std::size_t frames = Mixer::sample_rate) {
    std::vector<float> both(2 * frames);
    mixer.mix(both);
    std::vector<float> one(frames);
    for (std::size_t frame = 0; frame < frames; ++frame) one[frame] = both[2 * frame + side];
    return one;
}

std::vector<float> sound_of(const Tone& tone, std::size_t side = 0) {
    Mixer mixer;
    mixer.play(tone);
    return channel(mixer, side);
}

int cycles(const std::vector<float>& samples) {
    int count = 0;
    for (std::size_t index = 1; index < samples.size(); ++index)
        count += samples[index - 1] < 0 && samples[index] >= 0 ? 1 : 0;
    return count;
}

float peak(std::span<const float> samples) {
    return abs(std::ranges::max(samples, {}, [](float value) { return abs(value); }));
}

TEST(Mixer, TonesHaveTheirPitchAndLength) {
    for (const Wave wave : {Wave::square, Wave::sine, Wave::triangle, Wave::saw}) {
        const auto samples = sound_of({.pitch = 440, .seconds = 0.5f, .wave = wave});
        EXPECT_NEAR(cycles(samples), 220, 1);
        EXPECT_EQ(peak(std::span(samples).subspan(24000)), 0);
        EXPECT_LT(peak(std::span(samples).first(4)), 0.01f); // No click.
    }
}

TEST(Mixer, ASlideCoversTheCyclesOfItsMeanPitch) {
    EXPECT_NEAR(cycles(sound_of({.pitch = 200, .end_pitch = 400, .seconds = 1})), 200 / log(2.0f),
                2);
}

TEST(Mixer, VolumeAndPanScaleEachSide) {
    EXPECT_NEAR(peak(sound_of({.volume = 0.5f})), peak(sound_of({})) / 2, 1e-6);
    EXPECT_LT(peak(sound_of({.pan = 1}, 0)), 1e-6f);
    EXPECT_NEAR(peak(sound_of({.pan = 1}, 1)), peak(sound_of({}, 1)) * sqrt(2.0f), 1e-6);
}

TEST(Mixer, AThousandSoundsAndNonsenseStayInRange) {
    Mixer mixer;
    const float nan = sqrt(-1.0f);
    for (int left = 1000; left > 0; --left) mixer.play({.seconds = 1});
    mixer.play({nan, nan, 1e30f, Wave::noise, nan, nan});
    const auto samples = channel(mixer, 0);
    EXPECT_TRUE(std::ranges::all_of(samples, [](float value) { return abs(value) <= 1; }));
    EXPECT_GT(peak(samples), 0.9f);
}

} // namespace
} // namespace retick::detail
