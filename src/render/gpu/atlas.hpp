// Keeps the pictures that stamps use in one texture, so that any mix of them is one draw call.
#pragma once

#include "draw/draw_list.hpp"
#include "render/gpu/gl.hpp"

namespace retick::detail {

class GpuAtlas {
public:
    struct Place {
        std::int16_t x = 0;
        std::int16_t y = 0;
        GLuint own_texture = 0; ///< For a picture so large that it would crowd out the rest.
    };

    explicit GpuAtlas(const Gl& gl);

    GLuint texture() const { return texture_; }

    /// Copies the picture in on first use. Null if there is no room until `make_room`.
    const Place* find(const Texture& picture) {
        const Entry& entry = entry_for(picture);
        return entry.picture.pixels != nullptr ? &entry.place : add(picture);
    }

    /// Forgets every picture, and grows if it can.
    void make_room();
    void clear();

private:
    struct Entry {
        Texture picture;
        Place place;
    };

    /// A row of pictures.
    struct Shelf {
        int top;
        int height;
        int used = 0;
    };

    Entry& entry_for(const Texture& picture) {
        const std::uint64_t hash = (std::bit_cast<std::uintptr_t>(picture.pixels) +
                                    static_cast<unsigned>(picture.top << 16 | picture.left)) *
                                   std::uint64_t{0x9e3779b97f4a7c15};
        for (auto at = static_cast<std::size_t>(hash >> 40);; ++at) {
            Entry& entry = entries_[at & (entries_.size() - 1)];
            if (entry.picture == picture || entry.picture.pixels == nullptr) return entry;
        }
    }

    const Place* add(const Texture& picture);
    std::optional<Place> shelve(Int2 size);

    const Gl& gl_;
    GLuint texture_;
    int side_ = 1024;
    std::vector<Entry> entries_; // A hash table.
    std::size_t count_ = 0;
    std::vector<Shelf> shelves_;
};

} // namespace retick::detail
