// What an .aseprite file holds, with every reference in it checked.
#pragma once

#include "assets/bytes.hpp"
#include "import/aseprite_blend.hpp"
#include "import/aseprite_tags.hpp"

#include <array>
#include <map>

namespace retick::detail {

struct AsepriteFile {
    using Palette = std::array<std::uint32_t, 256>;

    /// Layers are listed from the back, and a group comes just before what it holds.
    struct Layer {
        enum class Type : std::uint8_t { image, group, tilemap, count };

        std::string name{};
        Type type = Type::image;
        int depth = 0; ///< The number of groups around it.
        bool visible = true;
        bool background = false;
        bool reference = false;
        BlendMode mode = BlendMode::normal;
        int opacity = 255;
        std::uint32_t tileset = 0;
    };

    /// Pixels as the file has them, since a later frame may show them in another palette. In a
    /// tilemap layer they are tiles of 32 bits.
    struct Grid {
        Int2 size{};
        Bytes cells{};
        std::uint32_t number_mask = 0;
        std::uint32_t flip_x_mask = 0;
        std::uint32_t flip_y_mask = 0;
        std::uint32_t flip_diagonal_mask = 0;
    };

    struct Cel {
        Int2 pos{};
        int opacity = 255;
        int z_index = 0;
        std::size_t grid = 0;

        friend bool operator==(const Cel&, const Cel&) = default;
    };

    struct Frame {
        int milliseconds = 0;
        std::size_t palette = 0;
        std::map<std::size_t, Cel> cels{}; ///< By layer.
    };

    struct Tileset {
        Int2 tile_size{};
        std::uint32_t count = 0;
        bool zero_is_empty = true;
        Bytes pixels{}; ///< One tile after another.
    };

    Int2 size{};
    std::size_t pixel_bytes = 4; ///< 4 for RGBA, 2 for gray with alpha, 1 for indexed.
    std::uint8_t transparent_index = 0;
    bool isolates_groups = false; ///< Whether a group is drawn apart, and then blended as one.
    std::vector<Layer> layers{};
    std::vector<Frame> frames{};
    std::vector<Grid> grids{};
    std::vector<Palette> palettes{Palette{}};
    std::map<std::uint32_t, Tileset> tilesets{};
    std::vector<AsepriteTag> tags{};
    std::vector<Sheet::Slice> slices{};
};

/// From the file's order of channels to 0xAARRGGBB.
constexpr std::uint32_t from_rgba(std::uint32_t stored) {
    return (stored & 0xff00ff00) | (stored & 255) << 16 | (stored >> 16 & 255);
}

AsepriteFile read_aseprite(BytesView bytes);

} // namespace retick::detail
