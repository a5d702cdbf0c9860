// The slide loop: takes one body as far as it can go, whatever its shape and theirs.
#pragma once

#include "collide/scene.hpp"

namespace retick::detail {

class Slide {
public:
    /// With a `pusher`, the body is being shoved by that platform. It is then stopped only by
    /// walls.
    Slide(Scene& scene, ProxyId id, Body& body, Response response, ProxyId pusher = no_proxy);

    /// `near` are the bodies that overlap its path, if the caller knows them.
    Hit run(Vec2 goal, std::optional<std::span<const ProxyId>> near = {});

private:
    struct Block {
        Impact impact;
        Obstacle solid;
    };

    Vec2 rest() const { return goal_ - body_.pos; }

    void collect(std::span<const ProxyId> near, const Box& area);
    bool gives_way(const Obstacle& solid) const;
    void gather(const Box& area);
    void gather_ahead();
    bool inside_any(Vec2 center) const;
    bool supported() const;

    void push_out();
    void travel();
    std::optional<Block> first_block() const;
    void advance_to(const Block& block);
    void advance(Vec2 target);
    bool step_over(const Block& block);
    void report(const Block& block);
    void deflect(Vec2 normal);
    void turn(Vec2 normal, float strength);
    void keep_footing(float travelled);

    Scene& scene_;
    std::vector<Obstacle>& solids_;
    ProxyId id_;
    Body& body_;
    Response response_;
    ProxyId pusher_;
    Probe probe_;
    Vec2 goal_;      // Where the centre would end if nothing more were in the way.
    float left_ = 1; // The fraction of the move that is still to make.
    bool on_foot_;   // It began on the ground or has met it.
    bool climbing_ = false;
    Hit first_;
};

} // namespace retick::detail
