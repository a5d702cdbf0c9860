#include "host/desktop/preferences_file.hpp"

#include "host/desktop/files.hpp"

#include <iostream>

namespace retick::detail {
namespace {

/// A title can hold anything, and must stay one harmless name on every system.
std::string folder_name(std::string_view title) {
    std::string name;
    for (const char letter : title.substr(0, 100))
        name += std::string_view("/\\:*?\"<>|.").find(letter) != std::string_view::npos ||
                        static_cast<unsigned char>(letter) < ' '
                    ? '_'
                    : letter;
    return name.empty() ? "_" : name;
}

} // namespace

PreferencesFile::PreferencesFile(const Settings& settings, bool stored)
    : current{.bindings = settings.controls}, settings_(settings) {
    const Owned<char, SDL_free> folder(
        stored ? SDL_GetPrefPath("Retick", folder_name(settings.title).c_str()) : nullptr);
    if (folder) path_ = join(folder.get(), "options.json");
    try {
        if (folder && SDL_GetPathInfo(path_.c_str(), nullptr))
            current = decode_preferences(read_file(path_), settings.controls);
    } catch (const Error& error) {
        std::cerr << path_ << ": " << error.what() << ", so the default options apply\n";
        unreadable_ = true;
    }
    saved_ = encode_preferences(current, settings.controls);
}

void PreferencesFile::save() {
    const std::string text = encode_preferences(current, settings_.controls);
    if (path_.empty() || text == saved_) return;
    try {
        if (unreadable_)
            checked(SDL_CopyFile(path_.c_str(), (path_ + ".old").c_str()),
                    path_ + ": cannot keep a copy of it");
        write_file(path_, text);
        unreadable_ = false;
        saved_ = text;
    } catch (const Error& error) {
        std::cerr << error.what() << '\n';
    }
}

} // namespace retick::detail
