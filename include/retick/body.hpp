// Collision: what an entity holds to take part in it, and what it is told.
#pragma once

#include <retick/detail/pool.hpp>
#include <retick/ref.hpp>
#include <retick/space.hpp>

#include <cstdint>
#include <vector>

namespace retick {

/// A set of up to 32 collision layers, one per bit.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = 0xffffffff;

/// No part of a body may lie farther from the origin than this, along either axis. Beyond it a
/// float's steps grow past 1/64, and slow motion would be lost.
inline constexpr float world_limit = 262144;

/// The outline of a body within its size.
enum class Shape : std::uint8_t { box, circle };

/// An upright box or a circle. An entity collides by having one as a field, or several, at any
/// depth. A body that never calls `World::move` is a wall.
struct Body {
    Vec2 pos{}; ///< The centre.
    Vec2 size{16, 16};
    Vec2 vel{};               ///< In units per second.
    Layers layer = 1;         ///< The layers it is on.
    Layers mask = all_layers; ///< The layers that stop it or, for a trigger, that it senses.
    float step = 0;           ///< The highest ledge that it walks up, with `Response::walk`.
    Shape shape = Shape::box;
    bool trigger = false;  ///< It stops nothing and nothing stops it: it only senses.
    bool one_way = false;  ///< It holds what lands on it, and stops nothing else.
    bool platform = false; ///< Nothing stops it, and it carries and pushes bodies as it moves.
    bool drops = false;    ///< While this is set, it falls through what is one-way.

    // Each move sets these.
    bool grounded = false; ///< Something holds it from below.
    bool stuck = false;    ///< It is inside a solid with no way out nearby.
    bool mobile = false;   ///< It has moved, so it is no wall, and platforms can push it.

    /// A body that covers `rect`.
    static constexpr Body filling(Rect rect) { return {.pos = rect.center(), .size = rect.size()}; }

    /// The area it covers.
    constexpr Rect rect() const { return Rect::around(pos, size); }
};

/// The outline of a `Body3` within its size. A cylinder stands upright.
enum class Shape3 : std::uint8_t { box, sphere, cylinder };

/// A body in space, where y is up. Its fields mean what those of `Body` do. It meets only other
/// `Body3`s, and a kind has bodies of one type or the other.
struct Body3 {
    Vec3 pos{}; ///< The centre.
    Vec3 size{1, 1, 1};
    Vec3 vel{};
    Layers layer = 1;
    Layers mask = all_layers;
    float step = 0;
    Shape3 shape = Shape3::box;
    bool trigger = false;
    bool one_way = false;
    bool platform = false;
    bool drops = false;

    // Each move sets these.
    bool grounded = false;
    bool stuck = false;
    bool mobile = false;
};

/// What a moving body does when it meets a solid.
enum class Response : std::uint8_t {
    slide,  ///< Loses its speed into the surface, and goes on along it.
    bounce, ///< Reflects off the surface with no loss, and goes on.
    walk,   ///< Slides, but keeps its footing: it stands on slopes, follows them and climbs steps.
    stop,   ///< Stays there, and loses all its speed.
};

/// A cell of a tilemap that was met.
struct TileHit {
    int layer = -1; ///< In `Tilemap::layers`.
    Int2 cell{};

    /// False when what was met is a body.
    constexpr explicit operator bool() const { return layer >= 0; }
};

/// The first thing that a move or a ray met. False when it met nothing.
struct Hit {
    Ref other{};
    Vec2 point{};       ///< Where they met.
    Vec2 normal{};      ///< Points out of the surface that was met.
    float fraction = 1; ///< How much of the way had been covered.
    TileHit tile{};     ///< If it was a tile, `other` is the entity that has the tilemap.

    constexpr explicit operator bool() const { return static_cast<bool>(other); }
};

/// A `Hit` in space.
struct Hit3 {
    Ref other{};
    Vec3 point{};
    Vec3 normal{};
    float fraction = 1;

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
    Vec2 point{};           ///< Where they met.
    Vec2 normal{};          ///< Points away from the other. Zero when a trigger is involved.
    Body* mine = nullptr;   ///< Which of this entity's bodies it was.
    Body* theirs = nullptr; ///< Which of the other's. Null for a tile.
    TileHit tile{};
    bool crush = false;            ///< A platform squeezed one of the two against something.
    detail::Entity other_entity{}; ///< Read through `get`.

    // Between two `Body3`s these are set, in place of those with the same names above.
    Vec3 point3{};
    Vec3 normal3{};
    Body3* mine3 = nullptr;
    Body3* theirs3 = nullptr;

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
