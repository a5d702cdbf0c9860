#include "host/preferences_file.hpp"

#include <retick/text.hpp>

namespace retick::detail {
namespace {

constexpr const char* name = "options.json";

} // namespace

PreferencesFile::PreferencesFile(const Settings& settings, System& system, bool stored)
    : current{.bindings = settings.controls}, settings_(settings), system_(system),
      stored_(stored) {
    try {
        if (const auto text = stored ? system.recall(name) : std::nullopt)
            current = decode_preferences(*text, settings.controls);
    } catch (const Error& error) {
        system.complain(
            join(system.place_of(name), ": ", error.what(), ", so the default options apply"));
        unreadable_ = true;
    }
    saved_ = encode_preferences(current, settings.controls);
}

void PreferencesFile::save() {
    const std::string text = encode_preferences(current, settings_.controls);
    if (!stored_ || text == saved_) return;
    saved_ = text; // One failure is reported once.
    try {
        if (unreadable_) system_.erase(name, true);
        unreadable_ = false;
        system_.keep(name, text, Packing::plain);
    } catch (const Error& error) {
        system_.complain(error.what());
    }
}

} // namespace retick::detail
