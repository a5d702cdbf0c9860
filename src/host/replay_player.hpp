// The controls of a replay that is being watched: pause, step, speed and seek, and the bar that
// shows them.
#pragma once

#include "host/session.hpp"

namespace retick::detail {

class ReplayPlayer {
public:
    /// The session must be at the start of its replay.
    explicit ReplayPlayer(Session& session);

    /// What the session's devices must be bound to.
    const Bindings& bindings() const { return bindings_; }

    /// Call as often as the game would tick. Answers the viewer, and returns how many ticks to run.
    int update();

    bool paused() const { return paused_; }

    /// How far the replay is between two ticks, given how far the clock is between two updates.
    float blend(float since_update) const;

    void draw(Canvas& canvas, float text_size);

private:
    /// -1, 0 or 1: a press, and then again and again while the key is held.
    int repeated(const Button& less, const Button& more, int& held) const;
    void seek(std::int64_t tick);
    float speed() const;
    std::string status() const;

    Session& session_;
    int tick_rate_;
    Bindings bindings_;
    Players controls_;
    bool paused_ = false;
    int doublings_ = 0; // Of the speed.
    float owed_ = 0;    // The part of a tick that has come due.
    int step_held_ = 0;
    int skip_held_ = 0;
    bool dragging_ = false;
    bool hidden_ = false;
    Rect panel_{}; // As it was last drawn,
    Rect bar_{};   // as is this.
};

} // namespace retick::detail
