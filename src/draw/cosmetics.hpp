// Particles and shake. Each is a formula of its age and a seed, so there is nothing to update, any
// moment between ticks can be drawn, and a run looks the same every time.
#pragma once

#include "draw/recorder.hpp"

namespace retick::detail {

class Cosmetics {
public:
    /// Past this many at once, the oldest bursts end early.
    static constexpr std::int64_t max_particles = 200000;

    explicit Cosmetics(const Simulation& simulation) : simulation_(simulation) {}

    /// Takes up what has been emitted, and forgets what is over.
    void after_tick(const Effects& effects);

    /// How far the world is thrown from its place, in the game's pixels.
    Vec2 shake(float blend) const;

    void draw_particles(Recorder& recorder, float blend) const;

private:
    template <class T> struct Aged {
        T effect;
        int born; ///< On the game's clock.
        std::uint64_t seed;
    };

    float age(int born, float blend) const;

    const Simulation& simulation_;
    std::vector<Aged<Emission>> bursts_;
    std::vector<Aged<Shake>> shakes_;
    int tick_ = 0;
    bool running_ = false; // The clock moved on the last tick.
};

} // namespace retick::detail
