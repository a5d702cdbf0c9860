#include "import/formats.hpp"
#include "import/model_source.hpp"

#include <retick/text.hpp>

namespace retick::detail {
namespace {

constexpr std::string_view blanks = " \t";

/// Without its comment and the blanks round it. "Material #25" is a name, as 3ds Max makes them.
std::string_view bare(std::string_view line) {
    line.remove_prefix(min(line.find_first_not_of(blanks), line.size()));
    line = line.substr(0, line.starts_with('#') ? 0 : line.find(" # "));
    return line.substr(0, line.find_last_not_of(blanks) + 1);
}

/// assimp would skip a vertex that is cut short, and every later face would have the wrong corners.
void check_vertex(std::string_view line, std::size_t number) {
    if (line.substr(0, line.find_first_of(blanks)) != "v" || line.ends_with('\\')) return;
    line = line.substr(0, line.find('#'));
    int count = 0;
    for (std::size_t at = 1; (at = line.find_first_not_of(blanks, at)) != line.npos; ++count)
        at = line.find_first_of(blanks, at);
    if (count != 3 && count != 4 && count != 6)
        throw Error(join("line ", number, ": a vertex has ", count,
                         " numbers, but must have 3, or 6 with a colour"));
}

/// With no byte order mark, the encoding is left alone: exporters write comments in their own.
Bytes read_lines(Import& import, const std::filesystem::path& path) {
    Bytes file = read_model_file(import, path);
    if (!file.empty() && static_cast<unsigned char>(file.front()) >= 0xef) file = decode_text(file);
    Bytes lines;
    for (std::size_t start = 0, number = 1; start < file.size(); ++number) {
        const std::size_t end = min(file.find_first_of("\r\n", start), file.size());
        const std::string_view line = bare(BytesView(file).substr(start, end - start));
        check_vertex(line, number);
        lines.append(line).push_back('\n');
        start = end + (file.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
    return lines;
}

} // namespace

void import_obj(Import& import) {
    const Bytes lines = read_lines(import, import.file());
    if (lines.find("\nf") == Bytes::npos) throw Error("it has no triangles to show");
    const auto open = [&](const std::string& name) {
        const std::filesystem::path path = import.find("material library", name, import.file());
        Bytes library = read_lines(import, path);
        if (library.empty()) throw Error(join("material library ", path.string(), " is empty"));
        return library;
    };
    // assimp has put the library's folder before the name.
    const auto texture = [&](const std::string& name) {
        return TextureFile{import.find("image", name, import.file())};
    };
    import_model(import, {.files = {{"model.obj", lines}}, .open = open, .texture = texture});
}

} // namespace retick::detail
