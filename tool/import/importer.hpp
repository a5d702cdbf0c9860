// Importing one file, which may read others and make several assets.
#pragma once

#include "assets/pack.hpp"

#include <filesystem>
#include <optional>

namespace retick::detail {

/// An image with memory of its own.
struct Bitmap {
    Int2 size{};
    std::vector<std::uint32_t> pixels{}; ///< 0xAARRGGBB, not premultiplied.
};

/// 8192 by 8192, which takes 256 MiB. A small file can claim, or even hold, far more.
inline constexpr std::uint64_t max_image_pixels = 1 << 26;

inline std::uint64_t area_of(Int2 size) {
    return static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
}

/// Where a point's pixel is, among those of an image stored row by row.
inline std::size_t index_in(Int2 size, Int2 point) {
    return static_cast<std::size_t>(area_of({size.x, point.y})) + static_cast<std::size_t>(point.x);
}

/// Throws if an image of this size is empty or too large.
void check_image_size(Int2 size);

/// What an importer sees of the world. It reads only through this, so that the files an asset
/// depends on are known. Errors need not name the file being imported, since `import_file` does.
class Import {
public:
    Import(std::filesystem::path folder, std::filesystem::path file);

    const std::filesystem::path& file() const { return file_; }

    /// The name in the pack of a file in or near the asset folder.
    std::string name_of(const std::filesystem::path& path) const;
    std::string name() const { return name_of(file_); }

    /// The file that `written` means in the file `from`, with either slash and in any letter case.
    /// Throws `WHAT "written" not found (looked in FOLDER)`.
    std::filesystem::path find(std::string_view what, std::string_view written,
                               const std::filesystem::path& from);

    Bytes read(const std::filesystem::path& path);

    /// Adds an image file of any format to the pack, once, and returns the whole of it. Pixels of
    /// the colour `key` (0xRRGGBB) become transparent.
    ImagePart image(const std::filesystem::path& path, std::optional<std::uint32_t> key = {});

    /// Returns the whole of it.
    ImagePart add_image(std::string name, const Bitmap& bitmap);
    void add(std::string name, AssetType type, Bytes data);

    /// The first is the file's own asset.
    std::vector<PackEntry>& entries() { return entries_; }
    const std::vector<std::filesystem::path>& files_read() const { return files_read_; }

private:
    std::filesystem::path folder_;
    std::filesystem::path file_;
    std::vector<PackEntry> entries_;
    std::vector<std::filesystem::path> files_read_;
};

/// Imports a file by its ending. Files that only serve others, such as tilesets, give no entries.
/// Throws "PATH: cause".
void import_file(Import& import);

/// For a file that is plainly art, a model or sound but has no importer, the formats to save it in
/// instead. Empty for any other.
std::string_view formats_instead_of(const std::filesystem::path& file);

} // namespace retick::detail
