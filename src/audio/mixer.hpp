#pragma once

#include "assets/pack.hpp"
#include "audio/voice.hpp"
#include "world/effects.hpp"

#include <map>

namespace retick::detail {

/// The player's own settings, each from 0 to 1.
struct Volumes {
    float music = 1;
    float effects = 1;
};

/// Turns the sounds that ticks ask for into samples. It knows nothing of devices or threads.
class Mixer {
public:
    /// Past this, a new sound replaces the oldest.
    static constexpr std::size_t max_voices = 64;

    Mixer(const Pack& pack, OpenSound open) : pack_(pack), open_(open) {}

    /// Decodes the files that a tick plays for the first time. It may run while `mix` does.
    void prepare(const Effects& effects);

    /// Call after `prepare`, for each tick.
    void play(const Effects& effects, const Music& music);

    /// Fills `samples` with left and right in turn, each from -1 to 1.
    void mix(std::span<float> samples);

    Volumes volumes;

private:
    struct Clip {
        std::vector<float> samples;
        int rate = 0;
    };

    struct Named {
        Asset file;
        Voice voice;
    };

    std::unique_ptr<Decoder> source_of(const Sound& sound) const;
    void play_loops(std::span<const Sound> wanted);
    void play_music(const Music& music);

    const Pack& pack_;
    OpenSound open_;
    std::map<std::uint64_t, Clip> clips_;
    std::vector<Voice> sounds_;
    std::vector<Named> loops_;
    std::vector<Voice> music_; // The last is the current piece, unless it is stopping.
    Music current_;
    Ears ears_;
    float limiter_gain_ = 1;
};

} // namespace retick::detail
