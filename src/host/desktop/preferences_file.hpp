#pragma once

#include "host/preferences.hpp"

#include <retick/game.hpp>

namespace retick::detail {

/// A game's preferences, in the user's settings folder. Trouble with the file is reported on stderr
/// and never stops the game.
class PreferencesFile {
public:
    /// With `stored` false nothing is read or written.
    PreferencesFile(const Settings& settings, bool stored);

    /// Writes the file if anything has changed.
    void save();

    Preferences current;

private:
    const Settings& settings_;
    std::string path_;
    std::string saved_;
    bool unreadable_ = false;
};

} // namespace retick::detail
