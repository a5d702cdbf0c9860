#include "render/gpu/atlas.hpp"

namespace retick::detail {
namespace {

constexpr int largest_shared = 1024;
constexpr int largest_atlas = 8192; // 256 MiB.

} // namespace

GpuAtlas::GpuAtlas(const Gl& gl) : gl_(gl), texture_(Gl::make(gl.GenTextures)), entries_(256) {
    gl.bind(0, texture_);
    gl.set_image({side_, side_}, nullptr);
}

void GpuAtlas::clear() {
    for (Entry& entry : entries_) {
        if (entry.place.own_texture != 0) gl_.DeleteTextures(1, &entry.place.own_texture);
        entry = {};
    }
    count_ = 0;
    shelves_.clear();
}

void GpuAtlas::make_room() {
    clear();
    if (2 * side_ > min(gl_.max_side, largest_atlas)) return;
    side_ *= 2;
    gl_.bind(0, texture_);
    gl_.set_image({side_, side_}, nullptr);
}

std::optional<GpuAtlas::Place> GpuAtlas::shelve(Int2 size) {
    // Heights come in steps of a quarter at most, so that shelves fill with near equals.
    const int step = static_cast<int>(std::bit_ceil(static_cast<unsigned>(size.y)) + 7) / 8;
    const int height = (size.y + step - 1) / step * step;
    auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& one) {
        return one.height == height && one.used + size.x <= side_;
    });
    if (shelf == shelves_.end()) {
        const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
        if (top + height > side_) return {};
        shelf = shelves_.insert(shelf, {top, height});
    }
    shelf->used += size.x;
    return Place{static_cast<std::int16_t>(shelf->used - size.x),
                 static_cast<std::int16_t>(shelf->top)};
}

const GpuAtlas::Place* GpuAtlas::add(const Texture& picture) {
    const Int2 size{picture.width, picture.height};
    const bool large = max(size.x, size.y) > largest_shared;
    const auto place = large ? Place{.own_texture = Gl::make(gl_.GenTextures)} : shelve(size);
    if (!place) return nullptr;
    gl_.bind(0, large ? place->own_texture : texture_);
    if (large) gl_.set_image(size, nullptr);
    gl_.copy_in({place->x, place->y}, size,
                picture.pixels + std::ptrdiff_t{picture.top} * picture.stride + picture.left,
                picture.stride);

    if (2 * ++count_ > entries_.size())
        for (const Entry& old : std::exchange(entries_, std::vector<Entry>(2 * entries_.size())))
            if (old.picture.pixels != nullptr) entry_for(old.picture) = old;
    return &(entry_for(picture) = {picture, *place}).place;
}

} // namespace retick::detail
