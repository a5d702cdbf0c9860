#include "host/desktop/speaker.hpp"

#include "host/desktop/sound_file.hpp"

namespace retick::detail {

Speaker::Speaker(const Pack& pack) : mixer_(pack, open_sound) {
    if (!audio_.running()) return;
    const SDL_AudioSpec format{SDL_AUDIO_F32, 2, sample_rate};
    stream_.reset(
        SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, refill, this));
    if (stream_) SDL_ResumeAudioStreamDevice(stream_.get());
}

void Speaker::play(const Effects& effects, const Music& music, Volumes volumes) {
    if (!stream_) return;
    mixer_.prepare(effects);
    SDL_LockAudioStream(stream_.get());
    const Owned<SDL_AudioStream, SDL_UnlockAudioStream> lock(stream_.get());
    mixer_.volumes = volumes;
    mixer_.play(effects, music);
}

void Speaker::refill(void* speaker, SDL_AudioStream* stream, int bytes_needed,
                     int /*bytes_total*/) {
    std::array<float, 256> block{};
    for (; bytes_needed > 0; bytes_needed -= static_cast<int>(sizeof block)) {
        static_cast<Speaker*>(speaker)->mixer_.mix(block);
        SDL_PutAudioStreamData(stream, block.data(), sizeof block);
    }
}

} // namespace retick::detail
