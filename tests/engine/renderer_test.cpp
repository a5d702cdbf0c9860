#include "painting.hpp"

#include <hwy/targets.h>

namespace retick {
namespace {

constexpr Int2 size{501, 403};

/// A little of everything. With `wild`, some numbers are huge, tiny or not numbers at all.
void paint_jumble(Canvas& c, unsigned seed, bool wild) {
    std::mt19937 random(seed);
    const auto number = [&](float low, float high) {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        const std::array odd{0.0f, 1e-30f, -1e-3f, 1e5f, -1e9f, 3e38f, infinity, sqrt(-1.0f)};
        return wild && random() % 8 == 0 ? odd[random() % odd.size()]
                                         : std::uniform_real_distribution(low, high)(random);
    };
    const auto point = [&] { return Vec2{number(-50, 550), number(-50, 450)}; };
    const Offscreen inset = c.offscreen({33, 21}, [&] { c.circle({16, 10}, 12, Color::yellow); });
    for (int left = 400; left > 0; --left) {
        const Color color{number(0, 1), number(0, 1), number(0, 1), number(0, 1.5f)};
        const Vec2 pos = point();
        const Look look{.scale = left % 3 == 0 ? 1 : number(0.2f, 4),
                        .stretch = {1, left % 5 == 0 ? number(0, 2) : 1},
                        .rotation = random() % 2 == 0 ? 0 : number(0, 7),
                        .flip_x = random() % 4 == 0,
                        .tint = random() % 2 == 0 ? Color::white : color,
                        .smooth = random() % 4 == 0};
        const float extent = number(0, 90);
        const Vec2 other = point();
        switch (random() % 9) {
        case 0: c.rect(Rect::around(pos, {extent, 40}), color); break;
        case 1: c.circle(pos, extent, color); break;
        case 2: c.ring(pos, extent, color, look.scale); break;
        case 3: c.line(pos, other, color, extent / 10); break;
        case 4: c.polygon({pos, other, point(), point()}, color); break;
        case 5: c.text("Jumble", pos, {.size = extent, .color = color}); break;
        case 6: c.image(inset, pos, look); break;
        default: c.image("disc.png", pos, look);
        }
    }
}

TEST(Renderer, GivesTheSamePixelsOnEveryInstructionSetAndThreadCount) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        const auto draw = [&](int threads) {
            return painted(
                {.size = size, .pixel_art = seed % 3 == 0},
                [&](Canvas& c) { paint_jumble(c, seed, seed % 2 == 0); }, {}, threads);
        };
        const Picture expected = draw(1);
        EXPECT_LT(count_of(expected, black), size.x * size.y / 2);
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
