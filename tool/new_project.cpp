#include "new_project.hpp"

#include "assets/spelling.hpp"
#include "host/desktop/files.hpp"

namespace retick::detail {
namespace {

namespace fs = std::filesystem;

/// The name goes into C++, CMake and a shell's command line, and must stay text in each.
void check_name(const std::string& name) {
    constexpr std::string_view special = "\"\\$`;#<>[]*?|:@";
    const auto odd = [&](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               special.find(letter) != std::string_view::npos;
    };
    if (name.empty() || name.starts_with('-') || std::ranges::any_of(name, odd))
        throw Error(join("a game cannot be named ", quoted_text(name),
                         ": its name may not start with - or hold any of ", special));
}

} // namespace

void new_project(const fs::path& folder, const fs::path& templates, const std::string& sort) {
    const std::string name =
        (fs::absolute(folder) / "").lexically_normal().parent_path().filename().string();
    check_name(name);
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
        throw Error(join(folder.string(), ": it is there already, and is left as it is"));

    fs::create_directories(folder / "assets");
    for (const fs::path& source : {templates / "common", templates / sort})
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
            if (!entry.is_regular_file()) continue;
            constexpr std::string_view mark = "@name@";
            Bytes contents = read_file(entry.path().string());
            for (std::size_t at = 0; (at = contents.find(mark, at)) != Bytes::npos;
                 at += name.size())
                contents.replace(at, mark.size(), name);
            const fs::path path = entry.path().lexically_relative(source);
            write_file((folder / (path == "gitignore" ? ".gitignore" : path)).string(), contents);
        }
    write_file((folder / "assets/.gitkeep").string(), "");
}

} // namespace retick::detail
