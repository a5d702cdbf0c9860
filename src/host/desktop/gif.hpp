#pragma once

#include "draw/draw_list.hpp"
#include "host/desktop/files.hpp"

struct GifFileType;

namespace retick::detail {

/// Writes a looping GIF. Each frame stores only the area that changed, in its exact colours if it
/// has at most 256.
class GifWriter {
public:
    GifWriter(std::string path, Int2 size);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    /// Whether a frame at this time is far enough from the last. Viewers slow faster ones down.
    bool wants(double seconds) const;

    void add(const std::vector<Pixel>& pixels, double seconds);
    void commit(double seconds);

private:
    void write_held(double until);
    PixelRect changed_area() const;

    NewFile file_;
    Int2 size_;
    Bytes encoded_;
    GifFileType* gif_;
    // A frame is held until the next one says how long it lasts.
    std::vector<Pixel> held_;
    std::vector<Pixel> shown_;
    double held_since_ = 0;
    double last_offered_ = 0;
};

} // namespace retick::detail
