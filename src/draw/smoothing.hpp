// Where things are between two ticks. It keeps one position per entity, not a second world.
#pragma once

#include "world/simulation.hpp"

#include <retick/camera.hpp>
#include <retick/raycast.hpp>

namespace retick::detail {

class Smoothing {
public:
    explicit Smoothing(const Simulation& simulation);

    /// Call before a tick whose result will be drawn.
    void remember();

    /// Call before drawing. `blend` runs from 0, the tick before the last, to 1, the last.
    void begin_frame(float blend);

    /// Where an entity is: the centre of its first body, or else its field `pos`. Null if neither.
    const Vec2* anchor(std::uint32_t kind, const std::byte* entity) const {
        const auto offset = anchors_[kind];
        return offset ? reinterpret_cast<const Vec2*>(entity + *offset) : nullptr;
    }

    /// From where an entity is to where it should be drawn.
    Vec2 shift(std::uint32_t slot, Vec2 pos) const {
        if (slot >= before_.size() || blend_ >= 1) return {};
        return way_back(before_[slot], pos) * (1 - blend_);
    }

    /// The frame's next camera, blended with the one that took its turn on an earlier tick.
    Camera blended(const Camera& camera);

    /// An eye as it is at this moment of the frame.
    Eye blended(const Eye& eye) const;

    /// How far the mouse has moved since the last tick.
    Vec2 unseen_look;

private:
    struct Track {
        Camera before;
        Camera now;
        std::int64_t before_step = -1;
        std::int64_t now_step = -1;
    };

    /// Zero for a jump, which is how an assignment that teleports is told from one that moves.
    Vec2 way_back(Vec2 before, Vec2 now) const {
        const Vec2 way = before - now;
        return abs(way.x) <= jump_.x && abs(way.y) <= jump_.y ? way : Vec2{};
    }

    const Simulation& simulation_;
    Vec2 jump_;
    std::vector<std::optional<std::size_t>> anchors_;
    std::vector<Vec2> before_; // By slot. NaN where there is nothing to blend from.
    std::int64_t remembered_step_ = -1;
    int remembered_tick_ = 0;
    float blend_ = 1;
    std::vector<Track> cameras_;
    std::size_t next_camera_ = 0;
};

} // namespace retick::detail
