// When a match finds that it guessed wrong, entities glide from where they were drawn to where they
// really are. It keeps one offset per entity, outside the state.
#pragma once

#include "draw/smoothing.hpp"

namespace retick::detail {

class Corrections {
public:
    Corrections(const Simulation& simulation, const Smoothing& smoothing)
        : simulation_(simulation), smoothing_(smoothing) {}

    // Call these either side of replacing the state with a truer one of the same tick.
    void before();
    void after();

    /// Call once for each tick's worth of time.
    void fade();

    /// From where an entity is to where it should be drawn. A flat one uses x and z.
    Vec3 shift(std::uint32_t slot, float blend) const {
        if (slot >= offsets_.size() || !simulation_.world().alive(offsets_[slot].entity)) return {};
        return offsets_[slot].value * lerp(1, kept_per_tick(), blend);
    }

private:
    struct Entry {
        Ref entity{};
        Vec3 value{};
    };

    float kept_per_tick() const;

    /// Calls `visit(Ref, Vec3)` for each entity that is drawn at a place.
    template <class Visit> void each_place(Visit&& visit) const;

    const Simulation& simulation_;
    const Smoothing& smoothing_;
    std::vector<Entry> places_;  // By slot, as they were before.
    std::vector<Entry> offsets_; // By slot. Empty while there are none.
};

} // namespace retick::detail
