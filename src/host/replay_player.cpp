#include "host/replay_player.hpp"

namespace retick::detail {
namespace {

struct Keys {
    Button pause{Key::space, Pad::south};
    Button step_back{Key::comma, Pad::left_shoulder};
    Button step{Key::period, Pad::right_shoulder};
    Button skip_back{Key::left, Pad::left};
    Button skip{Key::right, Pad::right};
    Button slower{Key::down, Pad::down};
    Button faster{Key::up, Pad::up};
    Button start{Key::home};
    Button end{Key::end};
    Button hide{Key::h, Pad::north};
    Button leave{Key::escape, Pad::east};
    Button grab{Mouse::left};
};

constexpr std::string_view help =
    "Space pause   , . step   Left Right skip   Up Down speed   H hide";
constexpr int most_doublings = 4;
constexpr int skip_seconds = 5;

std::string clock_text(std::int64_t seconds) {
    return join(seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60);
}

} // namespace

ReplayPlayer::ReplayPlayer(Session& session)
    : session_(session), tick_rate_(session.simulation().game().settings.tick_rate),
      bindings_(Keys{}), controls_(bindings_) {
    session.seeker();
}

int ReplayPlayer::update() {
    const PlayerInput input = session_.devices().take()[0];
    controls_.set(0, input);
    const auto& keys = *static_cast<const Keys*>(controls_.controls(type_id<Keys>, 0));
    const ReplayReader& replay = *session_.replay();

    // Left alone, a replay stops at its end. For a viewer who is steering, it waits there.
    if (input.presses.pressed != 0) session_.set_over(keys.leave.pressed);
    if (keys.hide.pressed) hidden_ = !hidden_;
    if (keys.pause.pressed && replay.finished()) seek(0);
    if (keys.pause.pressed) paused_ = !paused_;
    doublings_ = clamp(doublings_ + (keys.faster.pressed ? 1 : 0) - (keys.slower.pressed ? 1 : 0),
                       -most_doublings, most_doublings);

    if (keys.start.pressed) seek(0);
    if (keys.end.pressed) seek(replay.length());
    if (const int way = repeated(keys.skip_back, keys.skip, skip_held_))
        seek(replay.tick() + way * skip_seconds * tick_rate_);
    const Vec2 pointer = input.pointer.pos;
    dragging_ =
        keys.grab.pressed ? !hidden_ && panel_.contains(pointer) : dragging_ && keys.grab.down;
    if (dragging_) {
        const double share = clamp((pointer.x - bar_.left) / bar_.width, 0, 1);
        seek(static_cast<std::int64_t>(share * static_cast<double>(replay.length())));
        return 0;
    }

    const int step = repeated(keys.step_back, keys.step, step_held_);
    paused_ = paused_ || step != 0 || replay.finished();
    if (step < 0) seek(replay.tick() - 1);
    if (paused_) return max(step, 0);
    owed_ += speed();
    const int due = to_int(owed_);
    owed_ -= static_cast<float>(due);
    return due;
}

int ReplayPlayer::repeated(const Button& less, const Button& more, int& held) const {
    const int way = (more.down ? 1 : 0) - (less.down ? 1 : 0);
    held = way == 0 || less.pressed || more.pressed ? 0 : held + 1;
    const int delay = tick_rate_ / 3;
    const int gap = max(tick_rate_ / 20, 1);
    return held == 0 || (held > delay && held % gap == 0) ? way : 0;
}

void ReplayPlayer::seek(std::int64_t tick) {
    if (tick != session_.ticks()) session_.seek(tick);
}

float ReplayPlayer::speed() const {
    return static_cast<float>(1 << (doublings_ + most_doublings)) / (1 << most_doublings);
}

float ReplayPlayer::blend(float since_update) const {
    return paused_ || dragging_ || doublings_ > 0 ? 1 : min(owed_ + since_update * speed(), 1.0f);
}

std::string ReplayPlayer::status() const {
    const ReplayReader& replay = *session_.replay();
    return join(paused_ ? "Paused" : "Playing", doublings_ < 0 ? " 1/" : " ", 1 << abs(doublings_),
                "x   ", clock_text(replay.tick() / tick_rate_), " / ",
                clock_text(replay.length() / tick_rate_), "   tick ", replay.tick(),
                replay.divergence().empty() ? "" : "   differs from the recording");
}

void ReplayPlayer::draw(Canvas& canvas, float text_size) {
    if (hidden_) return;
    const Vec2 screen = canvas.size();
    const float gap = text_size * 0.4f;
    const TextStyle hint{
        .size = text_size, .color = Color::white.faded(0.7f), .wrap = screen.x - 2 * gap};
    const float height = 4 * gap + 1.5f * text_size + canvas.measure(help, hint).y;
    panel_ = {0, screen.y - height, screen.x, height};
    bar_ = {gap, panel_.top + gap, screen.x - 2 * gap, text_size / 2};

    const ReplayReader& replay = *session_.replay();
    const auto fill_to = [&](std::int64_t tick, Color color) {
        const float share =
            static_cast<float>(tick) / static_cast<float>(max(replay.length(), std::int64_t{1}));
        canvas.rect({bar_.left, bar_.top, bar_.width * share, bar_.height}, color);
    };
    const Color accent = replay.divergence().empty() ? Color::yellow : Color::red;
    canvas.rect(panel_, Color::black.faded(0.8f));
    fill_to(replay.length(), Color::white.faded(0.15f));
    fill_to(session_.seeker().ready(), Color::white.faded(0.25f));
    fill_to(replay.tick(), accent);
    canvas.text(status(), {gap, bar_.bottom() + gap}, {text_size});
    canvas.text(help, {gap, bar_.bottom() + 2 * gap + text_size}, hint);
}

} // namespace retick::detail
