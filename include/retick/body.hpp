// Collision: what an entity holds to take part in it, and what it is told.
#pragma once

#include <retick/detail/pool.hpp>
#include <retick/geometry.hpp>
#include <retick/ref.hpp>

#include <cstdint>
#include <vector>

namespace retick {

/// A set of up to 32 collision layers, one per bit.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = 0xffffffff;

/// No part of a body may lie farther from the origin than this, along either axis. Beyond it a
/// float's steps grow past 1/64, and slow motion would be lost.
inline constexpr float world_limit = 262144;

/// An upright box. An entity collides by having one as a field, or several, at any depth. A body
/// moves only when its owner calls `World::move`, so one that never does is a wall.
struct Body {
    Vec2 pos{}; ///< The centre.
    Vec2 size{16, 16};
    Vec2 vel{};               ///< In units per second.
    Layers layer = 1;         ///< The layers it is on.
    Layers mask = all_layers; ///< The layers that stop it or, for a trigger, that it senses.
    bool trigger = false;     ///< A trigger stops nothing and nothing stops it: it only senses.
    bool grounded = false;    ///< Set by each move: something holds it from below.
    bool stuck = false;       ///< Set by each move: it is inside a solid with no way out nearby.

    /// A body that covers `rect`.
    static constexpr Body filling(Rect rect) { return {.pos = rect.center(), .size = rect.size()}; }

    /// The area it covers.
    constexpr Rect rect() const { return Rect::around(pos, size); }
};

/// What a moving body does when it meets a solid.
enum class Response : std::uint8_t {
    slide,  ///< Loses its speed into the surface, and goes on along it.
    bounce, ///< Reflects off the surface with no loss, and goes on.
    stop,   ///< Stays there, and loses all its speed.
};

/// The first thing that a move or a ray met. False when it met nothing.
struct Hit {
    Ref other{};
    Vec2 point{};       ///< Where they met.
    Vec2 normal{};      ///< Points out of the surface that was met.
    float fraction = 1; ///< How much of the way had been covered.

    constexpr explicit operator bool() const { return static_cast<bool>(other); }
};

/// Which bodies a query sees.
struct Filter {
    Layers mask = all_layers;
    Ref ignore{};          ///< Usually the entity that asks.
    bool triggers = false; ///< Whether triggers count as well as solids.
};

/// What `on_touch` and `on_leave` are told. It is valid only during the hook.
struct Touch {
    Ref other{};
    Vec2 point{};                  ///< Where they met.
    Vec2 normal{};                 ///< Points away from the other. Zero when a trigger is involved.
    Body* mine = nullptr;          ///< Which of this entity's bodies it was.
    Body* theirs = nullptr;        ///< Which of the other's.
    detail::Entity other_entity{}; ///< Read through `get`.

    /// The other entity if it is a `T`, its part of type `T` if it has one, or else null. Unlike
    /// `World::get`, this works even if the other has just been removed.
    template <class T> T* get() const { return other_entity.part<T>(); }
};

/// The entities that a query found, each once, in an order that is the same on every run. It
/// borrows its memory from the world, so that a query allocates nothing.
class Found {
public:
    explicit Found(std::vector<std::vector<Ref>>& spares);
    Found(Found&& other) noexcept;
    Found(const Found&) = delete;
    Found& operator=(const Found&) = delete;
    Found& operator=(Found&&) = delete;
    ~Found();

    const Ref* begin() const { return refs_.data(); }
    const Ref* end() const { return refs_.data() + refs_.size(); }
    std::size_t size() const { return refs_.size(); }
    bool empty() const { return refs_.empty(); }

private:
    friend class World;
    std::vector<Ref> refs_;
    std::vector<std::vector<Ref>>* spares_;
};

} // namespace retick
