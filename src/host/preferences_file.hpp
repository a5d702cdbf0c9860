#pragma once

#include "host/preferences.hpp"
#include "host/system.hpp"

#include <retick/game.hpp>

namespace retick::detail {

/// A game's preferences, as the system keeps them. Trouble with the file is reported, and never
/// stops the game.
class PreferencesFile {
public:
    /// With `stored` false nothing is read or written.
    PreferencesFile(const Settings& settings, System& system, bool stored);

    /// Writes the file if anything has changed.
    void save();

    Preferences current;

private:
    const Settings& settings_;
    System& system_;
    bool stored_;
    std::string saved_;
    bool unreadable_ = false;
};

} // namespace retick::detail
