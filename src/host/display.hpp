// Where a game is seen and heard: a window on the desktop, or a page.
#pragma once

#include "audio/mixer.hpp"
#include "draw/draw_list.hpp"

namespace retick::detail {

class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    virtual Int2 pixels() const = 0;

    /// Its size as the player's system measures it, and the most that `resize` can make that. The
    /// most is zero if the game has no say.
    virtual Int2 points() const = 0;
    virtual Int2 most_points() const = 0;
    virtual void resize(Int2 points) = 0;

    virtual bool fullscreen() const = 0;
    virtual void set_fullscreen(bool wanted) = 0;
    virtual void take_text(bool wanted) = 0;
    virtual void capture_mouse(bool wanted) = 0;

    /// Puts text on the clipboard, if there is one.
    virtual void copy_text(const std::string& /*text*/) {}

    virtual void show(const DrawList& list) = 0;
    virtual void play(const Effects& effects, const Music& music, Volumes volumes) = 0;
};

} // namespace retick::detail
