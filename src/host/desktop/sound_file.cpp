#include "host/desktop/sound_file.hpp"

#include "host/desktop/sdl.hpp"

#include <sndfile.h>

namespace retick::detail {
namespace {

class SoundFile final : public Decoder {
public:
    explicit SoundFile(std::string_view file)
        : stream_(checked(SDL_IOFromConstMem(file.data(), file.size()), "it is empty")) {
        static_assert(int{SF_SEEK_END} == int{SDL_IO_SEEK_END} &&
                      int{SF_SEEK_CUR} == int{SDL_IO_SEEK_CUR});
        SF_VIRTUAL_IO calls{
            [](void* io) -> sf_count_t { return SDL_GetIOSize(static_cast<SDL_IOStream*>(io)); },
            [](sf_count_t offset, int from, void* io) -> sf_count_t {
                return SDL_SeekIO(static_cast<SDL_IOStream*>(io), offset,
                                  static_cast<SDL_IOWhence>(from));
            },
            [](void* to, sf_count_t size, void* io) {
                return static_cast<sf_count_t>(
                    SDL_ReadIO(static_cast<SDL_IOStream*>(io), to, static_cast<std::size_t>(size)));
            },
            nullptr,
            [](void* io) -> sf_count_t { return SDL_TellIO(static_cast<SDL_IOStream*>(io)); }};
        file_.reset(sf_open_virtual(&calls, SFM_READ, &format_, stream_.get()));
        if (!file_) throw Error(join("cannot read it as a sound (", sf_strerror(nullptr), ")"));
        if (format_.channels > 2)
            throw Error(join("it has ", format_.channels, " channels: save it as mono or stereo"));
        constexpr int highest_rate = 384000;
        if (format_.samplerate > highest_rate)
            throw Error(join("its rate of ", format_.samplerate, " Hz is over ", highest_rate));
    }

    int rate() const override { return format_.samplerate; }
    void rewind() override { sf_seek(file_.get(), 0, SEEK_SET); }

    std::size_t read(std::span<float> stereo) override {
        const auto frames = static_cast<std::size_t>(
            max<sf_count_t>(sf_readf_float(file_.get(), stereo.data(), std::ssize(stereo) / 2), 0));
        for (std::size_t frame = frames; format_.channels == 1 && frame-- > 0;)
            stereo[2 * frame] = stereo[2 * frame + 1] = stereo[frame];
        return frames;
    }

private:
    Owned<SDL_IOStream, SDL_CloseIO> stream_;
    SF_INFO format_{};
    Owned<SNDFILE, sf_close> file_;
};

} // namespace

std::unique_ptr<Decoder> open_sound(std::string_view file) {
    return std::make_unique<SoundFile>(file);
}

} // namespace retick::detail
