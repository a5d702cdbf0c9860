#pragma once

#include <retick/geometry.hpp>

#include <cstdint>
#include <string>

namespace retick::detail {

/// Whole pixels, without the right and bottom edges.
struct PixelRect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    bool empty() const { return left >= right || top >= bottom; }
    Int2 size() const { return {right - left, bottom - top}; }

    PixelRect within(const PixelRect& other) const {
        return {max(left, other.left), max(top, other.top), min(right, other.right),
                min(bottom, other.bottom)};
    }

    /// The least that holds both.
    PixelRect joined(const PixelRect& other) const {
        if (empty() || other.empty()) return other.empty() ? *this : other;
        return {min(left, other.left), min(top, other.top), max(right, other.right),
                max(bottom, other.bottom)};
    }

    friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// Premultiplied 0xAARRGGBB pixels, row by row.
struct Image {
    /// Texture coordinates are 16.16 fixed point, and must not overflow when stepping past an edge.
    static constexpr int max_side = 16384;

    const std::uint32_t* pixels = nullptr;
    Int2 size{};
};

/// An area of another asset in the same pack.
struct ImagePart {
    std::string image{};
    PixelRect area{};
    Image source{}; ///< Not stored: the pack fills it in.
};

} // namespace retick::detail
