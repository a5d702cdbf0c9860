#pragma once

#include "draw/draw_list.hpp"

#include <retick/game.hpp>

namespace retick::detail {

/// Where a game's screen lies in a window: as large as fits, centred between black bars.
struct Viewport {
    float scale = 1; ///< Window pixels for each of the game's.
    PixelRect area;

    static Viewport fit(const Settings& settings, Int2 window) {
        const Vec2 game(settings.size);
        float scale =
            min(static_cast<float>(window.x) / game.x, static_cast<float>(window.y) / game.y);
        if (settings.pixel_art && scale > 1) scale = floor(scale);
        const Int2 size{max(to_int(game.x * scale + 0.5f), 1),
                        max(to_int(game.y * scale + 0.5f), 1)};
        const Int2 corner{(window.x - size.x) / 2, (window.y - size.y) / 2};
        return {scale, {corner.x, corner.y, corner.x + size.x, corner.y + size.y}};
    }

    Vec2 corner() const { return {area.left, area.top}; }
    Vec2 to_game(Vec2 window_pixel) const { return (window_pixel - corner()) / scale; }
};

} // namespace retick::detail
