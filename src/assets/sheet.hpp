// An image with frames of their own lengths, named animations and named areas, as Aseprite makes.
#pragma once

#include "assets/image.hpp"

#include <vector>

namespace retick::detail {

struct Sheet {
    struct Frame {
        ImagePart picture{};
        Int2 offset{}; ///< Of the picture within the frame, if its empty margin was trimmed.
        int milliseconds = 100;
    };

    struct Tag {
        std::string name{};
        std::vector<int>
            frames{}; ///< In the order they play, with direction and repeats spelt out.
        bool loop = true;
    };

    struct Slice {
        struct Key {
            int frame = 0; ///< It holds from this frame until the next key's.
            Rect area{};
        };

        std::string name{};
        std::vector<Key> keys{};
    };

    Int2 size{}; ///< Of every frame.
    std::vector<Frame> frames{};
    std::vector<Tag> tags{};
    std::vector<Slice> slices{};
};

} // namespace retick::detail
