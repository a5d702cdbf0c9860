#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace retick::detail {

/// A source of sound: a file, a tone, or a copy of one in memory.
class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Frames a second.
    virtual int rate() const = 0;

    /// Fills `stereo` with left and right in turn. Returns the number of frames, and 0 at the end.
    virtual std::size_t read(std::span<float> stereo) = 0;

    virtual void rewind() = 0;
};

/// Codecs belong to the host. The file outlives its decoder.
using OpenSound = std::unique_ptr<Decoder> (*)(std::string_view file);

} // namespace retick::detail
