// The options screen that every game gets. It is the host's, not the game's: it changes no state,
// and no tick runs while it is open.
#pragma once

#include "host/devices.hpp"
#include "host/preferences.hpp"
#include "host/rebinding.hpp"

#include <retick/canvas.hpp>
#include <retick/game.hpp>
#include <retick/menu.hpp>

namespace retick::detail {

class OptionsScreen {
public:
    /// `sizes` are those that the window can take, smallest first.
    OptionsScreen(const Settings& settings, Preferences& preferences, std::vector<Int2> sizes,
                  Int2 window);

    /// Acts on what was pressed since the last call. False once the player has left.
    bool update(Devices& devices);

    void draw(Canvas& canvas);

private:
    std::vector<std::string> main_items() const;
    bool update_main(const Choice& choice);
    void update_controls(const Choice& choice);
    void resize(int step);

    const Settings& settings_;
    Preferences& preferences_;
    std::vector<Int2> sizes_;
    Int2 window_;
    std::vector<Action> actions_;
    Menu main_;
    Menu controls_;
    std::vector<std::string> control_items_; // Made while drawing, which knows the keys' labels.
    bool in_controls_ = false;
    bool listening_ = false;
};

} // namespace retick::detail
