#include "scenes.hpp"

#include <hwy/targets.h>

namespace retick {
namespace {

TEST(Renderer, GivesTheSamePixelsOnEveryInstructionSetAndThreadCount) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const auto draw = [&](int threads) {
            return painted(
                {.size = scene_size, .pixel_art = seed % 3 == 0},
                [&](Canvas& c) {
                    (seed < 12 ? paint_jumble : paint_space_jumble)(c, seed, seed % 2 == 0);
                },
                {}, threads);
        };
        const Picture expected = draw(1);
        EXPECT_LT(count_of(expected, black), scene_size.x * scene_size.y * 3 / 4);
        for (const int threads : {2, 3, 7}) EXPECT_TRUE(draw(threads) == expected) << threads;
        const std::int64_t supported = hwy::SupportedTargets();
        // Each round withholds the best that is left, down to the one that the build requires.
        for (std::int64_t allowed = supported; (allowed & HWY_STATIC_TARGET) != 0;
             allowed &= allowed - 1) {
            hwy::SetSupportedTargetsForTest(allowed);
            EXPECT_TRUE(draw(1) == expected)
                << hwy::TargetName(allowed & -allowed) << " seed " << seed;
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(Renderer, BlendsAsTheFormulaSaysForEveryOpacityAndBackground) {
    const Picture picture = painted({256, 256}, [](Canvas& c) {
        for (int level = 0; level < 256; ++level) c.rect({level, 0, 1, 256}, Color::hex(level));
        for (int alpha = 0; alpha < 256; ++alpha)
            c.rect({0, alpha, 256, 1}, Color::red.faded(static_cast<float>(alpha) / 255));
    });
    for (int alpha = 0; alpha < 256; ++alpha)
        for (int level = 0; level < 256; ++level)
            ASSERT_EQ(picture.rgb(level, alpha), alpha << 16 | (level * (255 - alpha) + 127) / 255);
}

TEST(Renderer, ATurnedImageShowsTheTexelUnderEachPixel) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit(0, 1);
    for (int round = 0; round < 50; ++round) {
        const Look look{.scale = 3 + 40 * unit(random),
                        .rotation = round % 4 == 0 ? 0 : 7 * unit(random)};
        const Vec2 pos{100 * unit(random), 100 * unit(random)};
        const Picture picture =
            painted({100, 100}, [&](Canvas& c) { c.image("quarters.png", pos, look); });
        for (int y = 0; y < 100; ++y)
            for (int x = 0; x < 100; ++x) {
                const Vec2 at = rotate(Vec2{x + 0.5f, y + 0.5f} - pos, -look.rotation) / look.scale;
                if (abs(at.x - retick::round(at.x)) < 0.004f ||
                    abs(at.y - retick::round(at.y)) < 0.004f)
                    continue;
                const std::uint32_t texel =
                    at.y < 0 ? (at.x < 0 ? red : green) : (at.x < 0 ? blue : white);
                ASSERT_EQ(picture.rgb(x, y), max(abs(at.x), abs(at.y)) < 1 ? texel : black);
            }
    }
}

} // namespace
} // namespace retick
