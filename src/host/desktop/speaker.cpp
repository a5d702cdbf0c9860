#include "host/desktop/speaker.hpp"

namespace retick::detail {

Speaker::Speaker() {
    if (!audio_.running()) return;
    const SDL_AudioSpec format{SDL_AUDIO_F32, 2, Mixer::sample_rate};
    stream_.reset(
        SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, refill, this));
    if (stream_) SDL_ResumeAudioStreamDevice(stream_.get());
}

void Speaker::play(std::span<const Tone> tones) {
    if (!stream_ || tones.empty()) return;
    SDL_LockAudioStream(stream_.get());
    for (const Tone& tone : tones) mixer_.play(tone);
    SDL_UnlockAudioStream(stream_.get());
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
