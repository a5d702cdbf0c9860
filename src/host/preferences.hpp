// What a player chose on the options screen. docs/formats.md gives the file's layout.
#pragma once

#include "audio/mixer.hpp"

#include <retick/detail/bindings.hpp>

#include <optional>

namespace retick::detail {

struct Preferences {
    std::optional<Int2> window{};
    bool fullscreen = false;
    Volumes volumes{};
    Bindings bindings{};
};

/// `defaults` are the game's own bindings. Controls that it no longer has, or whose sources no
/// longer suit them, are passed over. Throws if the text is damaged or from a newer version.
Preferences decode_preferences(std::string_view text, const Bindings& defaults);

/// Keeps only the bindings that the player changed, so the others follow the game's updates.
std::string encode_preferences(const Preferences& preferences, const Bindings& defaults);

} // namespace retick::detail
