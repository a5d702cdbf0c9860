// The GPU renderer, held to the CPU renderer's pictures. Any OpenGL will do, Mesa's llvmpipe too.
#include "programs.hpp"
#include "scenes.hpp"

#include "host/desktop/codecs.hpp"
#include "host/desktop/gl_window.hpp"
#include "host/desktop/video.hpp"
#include "host/session.hpp"

// Mesa leaves memory behind when it is unloaded, which LeakSanitizer would lay at our door.
static bool has_loaded_driver = false;
extern "C" int __lsan_is_turned_off() { return has_loaded_driver ? 1 : 0; } // NOLINT(*-naming)

namespace retick {
namespace {

using namespace detail;

/// The share of the pixels, apart from those black in both, whose channels are all within 8.
double agreement(const std::vector<Pixel>& a, const std::vector<Pixel>& b) {
    int counted = 0;
    int close = 0;
    for (std::size_t index = 0; index < a.size(); ++index) {
        if (((a[index] | b.at(index)) & 0xffffff) == 0) continue;
        ++counted;
        close += std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
            return abs(static_cast<int>(a[index] >> shift & 255) -
                       static_cast<int>(b[index] >> shift & 255)) <= 8;
        });
    }
    return counted == 0 ? 0 : static_cast<double>(close) / counted;
}

Bytes pack_of(std::vector<PackEntry> entries, int images, Int2 size) {
    for (int number = 0; number < images; ++number) {
        std::vector<Pixel> pixels(static_cast<std::size_t>(size.x) * size.y);
        for (std::size_t at = 0; at < pixels.size(); ++at)
            pixels[at] = opaque_black | (number + 1) * 2654435761u >> at % 5 * 3;
        entries.push_back({join(number), AssetType::image, encode_image({pixels.data(), size})});
    }
    return encode_pack(entries);
}

class Gpu : public testing::Test {
protected:
    void SetUp() override {
        has_loaded_driver = true;
        try {
            window.emplace("", Int2{1, 1}, 0);
        } catch (const Error& error) {
            ASSERT_EQ(std::getenv("RETICK_FULL"), nullptr) << error.what();
            GTEST_SKIP() << error.what();
        }
    }

    /// Paints with both renderers, and returns how well they agree.
    double compare(const Settings& settings, std::function<void(Canvas&)> paint,
                   const Pack& pack = program_pack(), Int2 size = {}) {
        Easel::paint = std::move(paint);
        Session session(make_game<Easel>(settings), pack, {});
        session.stage().record(list, size == Int2{} ? settings.size : size, 1);
        CpuRenderer(1).render(list, on_cpu);
        window->renderer().render(list, on_gpu);
        return agreement(on_cpu, on_gpu);
    }

    Video video;
    std::optional<GlWindow> window;
    DrawList list;
    std::vector<Pixel> on_cpu;
    std::vector<Pixel> on_gpu;
};

TEST_F(Gpu, AgreesOnEverythingFlat) {
    for (unsigned seed = 0; seed < 9; ++seed)
        EXPECT_GE(compare(
                      {.size = scene_size, .pixel_art = seed % 3 == 0},
                      [&](Canvas& c) { paint_jumble(c, seed, false); }, program_pack(),
                      seed % 2 == 0 ? scene_size : Int2{1100, 820}),
                  0.999)
            << seed;
}

TEST_F(Gpu, AgreesOnEverythingInSpace) {
    for (unsigned seed = 0; seed < 10; ++seed)
        EXPECT_GE(
            compare({.size = scene_size}, [&](Canvas& c) { paint_space_jumble(c, seed, false); }),
            0.99)
            << seed;
}

TEST_F(Gpu, AgreesOnSpaceInAnOffscreenImageAndOnTwoViews) {
    const auto paint = [](Canvas& c) {
        const Offscreen inset = c.offscreen({200, 150}, [&] { paint_space_jumble(c, 1, false); });
        for (const int half : {0, 1}) {
            c.clip({250 * half, 0, 250, 403});
            c.scene({.pos = {4 - 8 * half, 3, 5}}, {.shadows = 5});
        }
        c.knot({0, 1, 0}, 1);
        c.plane({}, {9, 9});
        c.unclip();
        c.image(inset, {250, 320}, {.rotation = 0.2f});
    };
    EXPECT_GE(compare({.size = scene_size}, paint), 0.99);
}

TEST_F(Gpu, DrawsTenThousandSpritesOfAHundredImagesInOneCall) {
    const Pack pack(pack_of({}, 100, {32, 32}));
    const auto paint = [](Canvas& c) {
        for (int number = 0; number < 10000; ++number)
            c.image(c.world().asset(join(number % 100)), {number * 37 % 500, number * 91 % 400},
                    {.rotation = static_cast<float>(number)});
    };
    EXPECT_GE(compare({.size = scene_size}, paint, pack), 0.999);
    EXPECT_EQ(window->renderer().draw_calls(), 1);
}

TEST_F(Gpu, DrawsEachShapeInSpaceInOneCallHoweverManyThereAre) {
    const auto paint = [](Canvas& c) {
        c.scene({.pos = {0, 0, 40}});
        for (int number = 0; number < 1000; ++number) {
            const Vec3 pos{number % 40 - 20, number / 40 - 12, 0};
            const Look3 look{.color = Color::hex(0x404040 | number * 99991)};
            number % 2 == 0 ? c.box(pos, {0.7f, 0.7f, 0.7f}, look) : c.sphere(pos, 0.4f, look);
        }
    };
    EXPECT_GE(compare({.size = scene_size}, paint), 0.99);
    EXPECT_EQ(window->renderer().draw_calls(), 2);
}

TEST_F(Gpu, KeepsRightWhenTheAtlasGrowsAndWhenImagesAreTooLargeForIt) {
    const Pack crowded(pack_of({}, 40, {500, 300}));
    const Pack large(pack_of({}, 3, {1500, 40}));
    for (const auto& [pack, count] : {std::pair(&crowded, 40), std::pair(&large, 3)}) {
        const auto paint = [count](Canvas& c) {
            for (int number = 0; number < 80; ++number)
                c.image(c.world().asset(join(number % count)), {number * 6, number * 5},
                        {.scale = 0.25f});
        };
        for (int frame = 0; frame < 3; ++frame)
            EXPECT_EQ(compare({.size = scene_size}, paint, *pack), 1);
    }
}

TEST_F(Gpu, AMeshThatChangesOnEveryFrameIsDrawnAsItIsNow) {
    for (int frame = 0; frame < 5; ++frame) {
        const auto paint = [&](Canvas& c) {
            c.scene({.pos = {0, 0, 5}});
            c.mesh(Mesh({{{-1, -1, 0}}, {{1, -1, 0}}, {{frame - 2, 1, 0}}}), {});
        };
        EXPECT_GE(compare({.size = {64, 64}}, paint), 0.99);
    }
}

TEST_F(Gpu, RunsAGamesOwnShaderWithinTheBars) {
    const Pack pack(
        pack_of({{"flip.glsl", AssetType::text,
                  "vec4 shade(vec2 uv) { return screen(vec2(uv.x, 1.0 - uv.y)) + values; } // No "
                  "line break."},
                 {"bad.glsl", AssetType::text, "\n\nvec4 shade(vec2 uv) { return sreen(uv); }"}},
                0, {}));
    compare({.size = {4, 4}},
            [](Canvas& c) {
                c.rect({0, 0, 2, 1}, Color::red);
                c.shader("flip.glsl", {0, 0, 1, 0});
            },
            pack, {6, 4});
    const Picture picture{{6, 4}, on_gpu};
    EXPECT_EQ(letters(picture), ".bbbb. .bbbb. .bbbb. .??bb.");
    EXPECT_EQ(picture.rgb(1, 3), red | blue);
    EXPECT_EQ(letters({{6, 4}, on_cpu}), ".rr... ...... ...... ......");
    EXPECT_TRUE(refuses([&] { compare({}, [](Canvas& c) { c.shader("bad.glsl"); }, pack); },
                        "bad.glsl: 0:3"));
}

TEST_F(Gpu, AgreesOnEveryGame) {
    const Scratch folder;
    for (const std::string game : {"pong", "platformer", "dungeon", "obstacles"})
        for (const char* ticks : {"0", "200", "500"}) {
            const auto shot = [&](const char* renderer) {
                const Outcome outcome = run_program(
                    "/usr/bin/env", {"ASAN_OPTIONS=detect_leaks=0", join(PROGRAM_FOLDER, "/", game),
                                     "--headless", "--ticks", ticks, "--renderer", renderer,
                                     "--screenshot", folder.path("shot.png"), "--script",
                                     join(SOURCE_FOLDER, "/examples/", game, "/demo.txt")});
                EXPECT_EQ(outcome.error, "");
                const Owned<SDL_Surface, SDL_DestroySurface> file(
                    checked(SDL_LoadPNG(folder.path("shot.png").c_str()), game));
                std::vector<Pixel> pixels(static_cast<std::size_t>(file->w) * file->h);
                SDL_ConvertPixels(file->w, file->h, file->format, file->pixels, file->pitch,
                                  SDL_PIXELFORMAT_ARGB8888, pixels.data(), 4 * file->w);
                return pixels;
            };
            EXPECT_GE(agreement(shot("cpu"), shot("gpu")), 0.99) << game << " at " << ticks;
        }
}

} // namespace
} // namespace retick
