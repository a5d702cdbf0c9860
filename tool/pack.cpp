#include "pack.hpp"

#include "host/desktop/codecs.hpp"
#include "host/desktop/files.hpp"
#include "import/importer.hpp"

#include <filesystem>
#include <map>

namespace retick::detail {
namespace {

namespace fs = std::filesystem;

/// Paths within the folder, in an order that does not depend on the file system.
std::vector<std::string> list_assets(const fs::path& folder) {
    if (!fs::is_directory(folder)) throw Error(join(folder.string(), ": no such folder"));
    std::vector<std::string> names;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::follow_directory_symlink),
         end;
         entry != end; ++entry) {
        // What systems and editors leave behind, such as .git and ._hero.png, starts with a dot.
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file())
            names.push_back(entry->path().lexically_relative(folder).generic_string());
    }
    std::ranges::sort(names);
    return names;
}

std::string embedding_source(BytesView pack) {
    constexpr std::size_t bytes_per_line = 32;
    std::string source =
        "// Written by `retick pack`.\n#include <string_view>\n\nnamespace retick::detail {\n"
        "std::string_view embedded_pack() {\n    return {\"";
    for (std::size_t index = 0; index < pack.size(); ++index) {
        const auto byte = static_cast<unsigned char>(pack[index]);
        if (index % bytes_per_line == 0) source += "\"\n\"";
        source += '\\';
        for (const int shift : {6, 3, 0}) source += static_cast<char>('0' + (byte >> shift & 7));
    }
    return source + join("\", ", pack.size(), "};\n}\n}\n");
}

} // namespace

void pack_folder(const std::string& folder, const std::string& output) {
    std::vector<PackEntry> entries;
    std::map<std::uint64_t, std::string> taken;
    for (const std::string& name : list_assets(folder)) {
        const std::string path = (fs::path(folder) / name).string();
        if (const auto [other, fresh] = taken.emplace(hash_name(name), name); !fresh)
            throw Error(join(path, ": its name differs from ", other->second,
                             " only in letter case: rename one"));
        Import import(folder, path);
        import_file(import);
        for (PackEntry& entry : import.entries())
            if (std::ranges::find(entries, entry.name, &PackEntry::name) == entries.end())
                entries.push_back(std::move(entry));
    }
    const Bytes pack = encode_pack(entries);
    write_file(output, output.ends_with(".cpp") ? embedding_source(compress(pack)) : pack);
}

} // namespace retick::detail
