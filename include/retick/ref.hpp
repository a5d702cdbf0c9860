#pragma once

#include <cstdint>

namespace retick {

/// A handle to an entity, which can be kept in the state for ever: once the entity is removed it
/// finds nothing, and never another entity. A default one is null.
struct Ref {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    /// Whether it is not null. `World::alive` says whether the entity is still there.
    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr bool operator==(Ref, Ref) = default;
};

} // namespace retick
