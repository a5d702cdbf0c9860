// The textures and triangles that scenes in a draw list point to.
#pragma once

#include "draw/mipmaps.hpp"
#include "draw/pose.hpp"

#include <map>

namespace retick::detail {

class Props {
public:
    /// Lets go of the last frame's meshes.
    void begin_frame() {
        meshes_.clear();
        posed_count_ = 0;
    }

    /// It is made on first use, and never moves.
    const Mipmaps& texture(const SpriteFrame& frame) {
        const Texture& part = frame.texture;
        const Key key{part.pixels,
                      {part.left, part.top, part.width, part.height, frame.offset.x, frame.offset.y,
                       frame.size.x, frame.size.y}};
        return textures_.try_emplace(key, frame, Mipmaps::Alpha::premultiplied).first->second;
    }

    /// A mesh may have been made in a `draw` hook, so it is held until the next frame.
    const Geometry& keep(const std::shared_ptr<const Geometry>& mesh) {
        if (meshes_.empty() || meshes_.back() != mesh) meshes_.push_back(mesh);
        return *mesh;
    }

    /// Room for a skin as it is posed in this frame.
    Geometry& posed() {
        if (posed_count_ == posed_.size()) posed_.push_back(std::make_unique<Geometry>());
        return *posed_[posed_count_++];
    }

    Poser poser;

private:
    using Key = std::pair<const Pixel*, std::array<int, 8>>;

    std::map<Key, Mipmaps> textures_;
    std::vector<std::shared_ptr<const Geometry>> meshes_;
    std::vector<std::unique_ptr<Geometry>> posed_; // Those past the count keep their memory.
    std::size_t posed_count_ = 0;
};

} // namespace retick::detail
