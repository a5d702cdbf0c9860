#include "import/importer.hpp"

#include "assets/spelling.hpp"
#include "host/desktop/files.hpp"
#include "import/formats.hpp"
#include "import/json.hpp"
#include "world/sources.hpp"

namespace retick::detail {
namespace {

namespace fs = std::filesystem;

std::uint32_t premultiplied(std::uint32_t pixel) {
    const std::uint32_t alpha = pixel >> 24;
    const auto channel = [&](int shift) {
        return ((pixel >> shift & 255) * alpha + 127) / 255 << shift;
    };
    return alpha << 24 | channel(16) | channel(8) | channel(0);
}

/// The entry of a folder with this name, or else with it in another letter case.
fs::path child(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error))
        if (lower_case(entry.path().filename().string()) == lower_case(name.string()))
            return folder / entry.path().filename();
    return folder / name;
}

/// By what it is and not by its name, since renaming is how many people convert.
Bitmap decode_bitmap(BytesView file) {
    return file.starts_with("\xff\xd8") ? decode_jpeg(file) : decode_png(file);
}

/// Editors save JSON under the same ending as a game's own data.
void import_json(Import& import) {
    const Json json = parse_json(import.read(import.file()));
    const auto has = [&](const char* key) { return json.is_object() && json.contains(key); };
    if (has("layers") && has("tilesets") && has("tilewidth"))
        import_tiled(import);
    else if (has("__header__") && has("defs") && has("levels"))
        import_ldtk(import);
    else if (has("frames") && has("meta") && json["meta"].contains("image"))
        import_aseprite_json(import);
    else
        import_text(import);
}

} // namespace

Import::Import(fs::path folder, fs::path file)
    : folder_(std::move(folder)), file_(std::move(file)) {}

std::string Import::name_of(const fs::path& path) const {
    return fs::absolute(path)
        .lexically_normal()
        .lexically_relative(fs::absolute(folder_ / "").lexically_normal())
        .generic_string();
}

fs::path Import::find(std::string_view what, std::string_view written, const fs::path& from) {
    std::string relative(written);
    std::ranges::replace(relative, '\\', '/');
    const fs::path wanted = (from.parent_path() / relative).lexically_normal();
    fs::path path;
    for (const fs::path& part : wanted) path = child(path, part);
    std::error_code error;
    if (!fs::is_regular_file(path, error))
        throw Error(join(what, " ", quoted_text(written), " not found (looked in ",
                         (wanted.parent_path() / "").string(), ")"));
    return path;
}

Bytes Import::read(const fs::path& path) {
    if (std::ranges::find(files_read_, path) == files_read_.end()) files_read_.push_back(path);
    return read_file(path.string());
}

ImagePart Import::image(const fs::path& path, std::optional<std::uint32_t> key) {
    std::string name = key ? join(name_of(path), "#", *key) : name_of(path);
    if (const auto known = std::ranges::find(entries_, name, &PackEntry::name);
        known != entries_.end()) {
        const auto size = ByteReader(known->data).fixed<Int2>();
        return {name, {0, 0, size.x, size.y}};
    }
    const Bytes file = read(path);
    Bitmap bitmap;
    try {
        bitmap = decode_bitmap(file);
    } catch (const Error& error) {
        if (path == file_) throw;
        throw Error(join("image ", path.string(), ": ", error.what()));
    }
    if (key) std::ranges::replace(bitmap.pixels, *key | 0xff000000, 0);
    return add_image(std::move(name), bitmap);
}

ImagePart Import::add_image(std::string name, const Bitmap& bitmap) {
    std::vector<std::uint32_t> pixels(bitmap.pixels.size());
    std::ranges::transform(bitmap.pixels, pixels.begin(), premultiplied);
    add(name, AssetType::image, encode_image({pixels.data(), bitmap.size}));
    return {std::move(name), {0, 0, bitmap.size.x, bitmap.size.y}};
}

void Import::add(std::string name, AssetType type, Bytes data) {
    const auto place = name == this->name() ? entries_.begin() : entries_.end();
    entries_.insert(place, {std::move(name), type, std::move(data)});
}

void import_file(Import& import) {
    const std::string ending = lower_case(import.file().extension().string());
    const auto is = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::find(endings, ending) != endings.end();
    };
    try {
        if (is({".png", ".jpg", ".jpeg"})) import.image(import.file());
        if (is({".tmx", ".tmj"})) import_tiled(import);
        if (is({".ldtk"})) import_ldtk(import);
        if (is({".aseprite", ".ase"})) import_aseprite(import);
        if (is({".ttf", ".otf"})) import_font(import);
        if (is({".wav", ".ogg", ".mp3", ".flac"})) import_sound(import);
        if (is({".txt", ".csv"})) import_text(import);
        if (is({".json"})) import_json(import);
    } catch (const std::exception& error) {
        throw Error(join(import.file().string(), ": ", error.what()));
    }
}

} // namespace retick::detail
