// A run as a player meets it: paced by the clock, seen and heard, with the engine's own keys and
// screens. A host feeds it events, and calls `advance` and `draw` for each frame.
#pragma once

#include "host/display.hpp"
#include "host/online_screen.hpp"
#include "host/options_screen.hpp"
#include "host/pacer.hpp"
#include "host/preferences_file.hpp"
#include "host/replay_player.hpp"
#include "host/run.hpp"

namespace retick::detail {

class Loop {
public:
    Loop(Run& run, PreferencesFile& preferences, Display& display);
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    /// Offers a press to the engine first. If this is true, the game must not get it.
    bool take_shortcut(Source source, bool with_alt);

    /// Runs the ticks that have come due.
    void advance(System::Time now);
    /// Lets the time pass with no ticks, and holds the picture still.
    void idle(System::Time now);
    System::Time next_tick() const { return pacer_.next_tick(); }

    /// False if the picture is the one already showing, which then costs no painting.
    bool draw();

    /// For when the display has lost its picture.
    void forget_picture() { shown_.passes.clear(); }

private:
    void open_options();
    void run_options();
    void close_options();
    void toggle_online();
    void run_online();
    void run_match(System::Time now);
    void bind_devices();
    void run_ticks(int count);
    void run_player(int count);
    void run_tick(bool drawn);
    void sound(const Effects& effects);

    Run& run_;
    Session& session_;
    const Settings& settings_;
    PreferencesFile& file_;
    Preferences& preferences_;
    Display& display_;
    Pacer pacer_;
    std::optional<OptionsScreen> options_;
    std::optional<OnlineScreen> online_;
    std::optional<ReplayPlayer> player_;
    System::Time tick_cost_{};
    std::string trouble_;
    System::Time trouble_ends_{};
    bool shows_stats_;
    bool idling_ = false;
    DrawList list_;
    DrawList shown_;
};

} // namespace retick::detail
