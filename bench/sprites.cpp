// Ten thousand soft discs on 1280x720. Retick's time is a whole frame: hooks, list and pixels.
#include "bench.hpp"

#include <SDL3/SDL.h>
#include <pixman.h>

namespace bench {
namespace {

constexpr Int2 screen{1280, 720};
constexpr int side = 32;

Playtest scatter(bool rotated, int threads) {
    Playtest game(make_game<Empty, Disc>({.size = screen}), {.threads = threads});
    Disc::spawn(game.world(), rotated);
    return game;
}

/// The disc's premultiplied pixels, from how it looks over black and over white.
std::vector<std::uint32_t> disc_pixels() {
    const auto over = [](Color background) {
        Playtest game(make_game<Empty, Disc>({.size = {side, side}, .background = background}));
        game.world().spawn(Disc{{side / 2, side / 2}});
        return game.draw().pixels;
    };
    std::vector<std::uint32_t> pixels = over(Color::black);
    const std::vector<std::uint32_t> light = over(Color::white);
    for (std::size_t index = 0; index < pixels.size(); ++index)
        pixels[index] -= ((light[index] & 255) - (pixels[index] & 255)) << 24;
    return pixels;
}

double time_pixman(Playtest& game) {
    std::vector<std::uint32_t> disc = disc_pixels();
    std::vector<std::uint32_t> frame(std::size_t{screen.x} * screen.y);
    pixman_image_t* source =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, side, side, disc.data(), side * 4);
    pixman_image_t* target =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, screen.x, screen.y, frame.data(), screen.x * 4);
    const double time = fastest(40, [&] {
        pixman_fill(frame.data(), screen.x, 32, 0, 0, screen.x, screen.y, 0xff000000);
        game.world().each<Disc>([&](const Disc& one) {
            pixman_image_composite32(PIXMAN_OP_OVER, source, nullptr, target, 0, 0, 0, 0,
                                     to_int(one.pos.x) - side / 2, to_int(one.pos.y) - side / 2,
                                     side, side);
        });
    });
    pixman_image_unref(source);
    pixman_image_unref(target);
    verify(frame == game.draw().pixels, "the picture is not pixman's");
    return time;
}

double time_sdl(Playtest& game) {
    std::vector<std::uint32_t> disc = disc_pixels();
    std::vector<std::uint32_t> frame(std::size_t{screen.x} * screen.y);
    SDL_Surface* target = SDL_CreateSurfaceFrom(screen.x, screen.y, SDL_PIXELFORMAT_XRGB8888,
                                                frame.data(), screen.x * 4);
    SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(target);
    // Straight alpha, which is what its fast blitters take.
    SDL_Texture* texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, side, side);
    for (std::uint32_t& pixel : disc) {
        const std::uint32_t alpha = max(pixel >> 24, 1u);
        const auto channel = [&](int shift) {
            return (pixel >> shift & 255) * 255 / alpha << shift;
        };
        pixel = (pixel & 0xff000000) | channel(16) | channel(8) | channel(0);
    }
    SDL_UpdateTexture(texture, nullptr, disc.data(), side * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
    const double time = fastest(10, [&] {
        SDL_RenderClear(renderer);
        game.world().each<Disc>([&](const Disc& one) {
            const Rect area = Rect::around(one.pos, Vec2{side, side} * one.scale);
            const SDL_FRect place{area.left, area.top, area.width, area.height};
            SDL_RenderTextureRotated(renderer, texture, nullptr, &place, one.rotation * 180 / pi,
                                     nullptr, SDL_FLIP_NONE);
        });
        SDL_FlushRenderer(renderer);
    });
    SDL_DestroyRenderer(renderer);
    SDL_DestroySurface(target);
    // SDL rounds places and sizes to whole pixels, so the two agree only roughly.
    verify(difference(frame, game.draw().pixels) < 6, "the picture is not like SDL's");
    return time;
}

} // namespace

void sprites(Report& report) {
    for (const bool rotated : {false, true}) {
        const std::string name = rotated ? "sprites/rotated" : "sprites/plain";
        Playtest one = scatter(rotated, 1);
        Playtest two = scatter(rotated, 2);
        const double ours = fastest(rotated ? 100 : 500, [&] { one.draw(); });
        if (rotated)
            report.add({name, ours, "SDL3 software", time_sdl(one)});
        else
            report.add({name, ours, join("pixman ", pixman_version_string()), time_pixman(one)});
        report.add({name + "-2-threads", fastest(rotated ? 200 : 2000, [&] { two.draw(); }),
                    "Retick on one thread", ours});
        verify(one.draw() == two.draw(), "threads change the picture");
    }
}

} // namespace bench
