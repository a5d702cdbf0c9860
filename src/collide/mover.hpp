// The slide loop: moves one body as far as it can go.
#pragma once

#include "collide/bodies.hpp"
#include "collide/push_out.hpp"
#include "collide/sweep.hpp"
#include "collide/touches.hpp"

namespace retick::detail {

class Mover {
public:
    Mover(Bodies& bodies, Touches& touches) : bodies_(bodies), touches_(touches) {}

    Hit move(ProxyId id, Body& body, Vec2 offset, Response response);

private:
    struct Move;
    struct Impact {
        Entry entry;
        const Obstacle* solid;
    };

    Hit move_among(std::span<const ProxyId> near, ProxyId id, Body& body, Vec2 offset,
                   Response response);
    void collect(const Move& move, std::span<const ProxyId> near);
    void gather(const Move& move, const Box& area);
    void gather_ahead(const Move& move);
    void slide(Move& move);
    void push_out(Move& move);
    std::optional<Impact> first_impact(const Move& move) const;
    void advance(Move& move, Vec2 target);
    bool step_over(Move& move, const Impact& impact);
    void report(Move& move, ProxyId met, Vec2 normal);
    bool inside_any(const Box& box) const;
    bool supported(const Move& move) const;

    Bodies& bodies_;
    Touches& touches_;
    std::vector<Obstacle> solids_; // Near the body that is moving, in order of their keys.
};

} // namespace retick::detail
