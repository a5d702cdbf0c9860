#pragma once

#include <retick/color.hpp>
#include <retick/geometry.hpp>
#include <retick/sound.hpp>

#include <string>
#include <vector>

namespace retick::detail {

struct DebugShape {
    enum class Form : std::uint8_t { line, rect, circle };

    Form form;
    Vec2 pos;    ///< A line's start, a rectangle's top left corner or a circle's centre.
    Vec2 extent; ///< From there to its end, to its far corner or, along x, to its rim.
    Color color;
};

/// What one tick hands to the world outside. None of it is state.
struct Effects {
    std::vector<Tone> tones;
    std::vector<std::string> log;
    std::vector<DebugShape> shapes;
    std::vector<std::uint32_t> teleported; ///< By slot.
    bool wants_text = false;
    bool quit = false;

    void clear() {
        tones.clear();
        log.clear();
        shapes.clear();
        teleported.clear();
        wants_text = false;
        quit = false;
    }
};

} // namespace retick::detail
