#include "import/aseprite_tags.hpp"

#include "assets/spelling.hpp"

#include <retick/error.hpp>
#include <retick/text.hpp>

#include <utility>

namespace retick::detail {
namespace {

/// Of all tags together: over seven hours at Aseprite's usual rate.
constexpr std::int64_t max_steps = 1 << 18;

std::vector<int> frames_of(const AsepriteTag& tag) {
    using enum AsepriteTag::Direction;
    const bool bounces =
        (tag.direction == ping_pong || tag.direction == ping_pong_reverse) && tag.from < tag.to;
    bool backwards = tag.direction == reverse || tag.direction == ping_pong_reverse;
    const int passes = tag.repeats > 0 ? tag.repeats : bounces ? 2 : 1;
    std::vector<int> frames;
    for (int pass = 0; pass < passes; ++pass) {
        // The frame where it turns shows once.
        for (int step = bounces && pass > 0 ? 1 : 0; step <= tag.to - tag.from; ++step)
            frames.push_back(backwards ? tag.to - step : tag.from + step);
        if (bounces) backwards = !backwards;
    }
    if (bounces && tag.repeats == 0) frames.pop_back(); // The next loop begins with it.
    return frames;
}

} // namespace

std::vector<Sheet::Tag> spell_out(const std::vector<AsepriteTag>& tags, std::size_t frame_count) {
    std::vector<Sheet::Tag> result;
    std::int64_t steps = 0;
    for (const AsepriteTag& tag : tags) {
        const std::string what = join("tag ", quoted_text(tag.name));
        if (tag.from < 0 || tag.from > tag.to || std::cmp_greater_equal(tag.to, frame_count))
            throw Error(join(what, " runs from frame ", tag.from, " to ", tag.to,
                             ", but the frames are 0 to ", frame_count - 1));
        steps += std::int64_t{tag.to - tag.from + 1} * max(tag.repeats, 1);
        if (steps > max_steps)
            throw Error(join(what, " takes the tags past ", max_steps, " frames: repeat it less"));
        result.push_back({tag.name, frames_of(tag), tag.repeats == 0});
    }
    return result;
}

} // namespace retick::detail
