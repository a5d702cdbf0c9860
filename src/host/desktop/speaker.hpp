#pragma once

#include "audio/mixer.hpp"
#include "host/desktop/sdl.hpp"

namespace retick::detail {

/// Plays the mixer on the default sound device. Without one it stays silent.
class Speaker {
public:
    explicit Speaker(const Pack& pack);

    void play(const Effects& effects, const Music& music, Volumes volumes);

private:
    static void refill(void* speaker, SDL_AudioStream* stream, int bytes_needed, int bytes_total);

    Subsystem audio_{SDL_INIT_AUDIO};
    Mixer mixer_; // Guarded by the stream's lock.
    Owned<SDL_AudioStream, SDL_DestroyAudioStream> stream_;
};

} // namespace retick::detail
