// Aseprite's tags, which its own files and its JSON describe alike.
#pragma once

#include "assets/sheet.hpp"

namespace retick::detail {

struct AsepriteTag {
    /// In the order of their numbers in a file.
    enum class Direction : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse, count };

    std::string name{};
    int from = 0;
    int to = 0;
    Direction direction = Direction::forward;
    int repeats = 0; ///< 0 is for ever. Each way of a ping-pong counts as one.
};

/// Throws if a tag lies outside the frames.
std::vector<Sheet::Tag> spell_out(const std::vector<AsepriteTag>& tags, std::size_t frame_count);

} // namespace retick::detail
