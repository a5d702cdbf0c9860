#include "host/desktop/gif.hpp"

#include <gif_lib.h>

#include <optional>
#include <unordered_map>
#include <utility>

namespace retick::detail {
namespace {

constexpr int palette_size = 256;

struct Indexed {
    std::vector<GifByteType> pixels;
    std::array<GifColorType, palette_size> palette{};
};

void check(int status) {
    if (status != GIF_OK) throw Error("cannot encode the GIF");
}

/// Gives each group of colours that are equal under `mask` their mean, if there are few enough.
std::optional<Indexed> grouped(const std::vector<Pixel>& pixels, Pixel mask) {
    Indexed result{std::vector<GifByteType>(pixels.size())};
    std::unordered_map<Pixel, GifByteType> groups;
    std::array<std::array<std::uint64_t, 4>, palette_size> sums{}; // Blue, green, red and count.
    GifByteType group = 0;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        if (at == 0 || pixels[at] != pixels[at - 1])
            group = groups.try_emplace(pixels[at] & mask, groups.size()).first->second;
        if (groups.size() > palette_size) return {};
        result.pixels[at] = group;
        for (std::size_t channel = 0; channel < 3; ++channel)
            sums[group][channel] += pixels[at] >> (8 * channel) & 255;
        ++sums[group][3];
    }
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const auto mean = [&sum = sums[index]](std::size_t channel) {
            return static_cast<GifByteType>(sum[channel] / sum[3]);
        };
        result.palette[index] = {mean(2), mean(1), mean(0)};
    }
    return result;
}

Indexed indexed(const std::vector<Pixel>& pixels) {
    for (const Pixel mask :
         {0xffffff, 0xfcfcfc, 0xf8f8f8, 0xf0f8f0, 0xf0f0f0, 0xe0f0e0, 0xe0e0e0, 0xe0e0c0})
        if (auto result = grouped(pixels, mask)) return std::move(*result);
    return {}; // The last mask has eight bits, so it always fits.
}

int collect(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<Bytes*>(gif->UserData)
        ->append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count));
    return count;
}

int hundredths(double seconds) { return to_int(round(static_cast<float>(seconds * 100))); }

} // namespace

GifWriter::GifWriter(std::string path, Int2 size)
    : file_(std::move(path)), size_(size), gif_(EGifOpen(&encoded_, collect, nullptr)) {
    check(gif_ != nullptr ? GIF_OK : GIF_ERROR);
    EGifSetGifVersion(gif_, true);
    check(EGifPutScreenDesc(gif_, size.x, size.y, 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_, loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(gif_));
}

GifWriter::~GifWriter() {
    if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

bool GifWriter::wants(double seconds) const {
    return held_.empty() || seconds - last_offered_ > 0.025;
}

void GifWriter::add(const std::vector<Pixel>& pixels, double seconds) {
    last_offered_ = seconds;
    if (pixels == held_ && seconds - held_since_ < 600) return; // A delay has 16 bits.
    if (!held_.empty()) write_held(seconds);
    held_ = pixels;
    held_since_ = seconds;
}

void GifWriter::commit(double seconds) {
    if (!held_.empty()) write_held(seconds);
    check(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
    file_.write(encoded_);
    file_.commit();
}

PixelRect GifWriter::changed_area() const {
    if (shown_.empty()) return {0, 0, size_.x, size_.y};
    PixelRect area{size_.x, size_.y, 0, 0};
    std::size_t at = 0;
    for (int y = 0; y < size_.y; ++y)
        for (int x = 0; x < size_.x; ++x, ++at)
            if (held_[at] != shown_[at])
                area = {min(area.left, x), min(area.top, y), max(area.right, x + 1), y + 1};
    return area.empty() ? PixelRect{0, 0, 1, 1} : area;
}

void GifWriter::write_held(double until) {
    const PixelRect area = changed_area();
    std::vector<Pixel> pixels;
    for (int y = area.top; y < area.bottom; ++y) {
        const auto row = held_.begin() + std::ptrdiff_t{y} * size_.x;
        pixels.insert(pixels.end(), row + area.left, row + area.right);
    }
    Indexed frame = indexed(pixels);

    const GraphicsControlBlock control{DISPOSE_DO_NOT, false,
                                       max(hundredths(until) - hundredths(held_since_), 2),
                                       NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    const ColorMapObject palette{palette_size, 8, false, frame.palette.data()};
    check(
        EGifPutImageDesc(gif_, area.left, area.top, area.size().x, area.size().y, false, &palette));
    check(EGifPutLine(gif_, frame.pixels.data(), static_cast<int>(frame.pixels.size())));
    file_.write(std::exchange(encoded_, {}));
    shown_.swap(held_);
}

} // namespace retick::detail
