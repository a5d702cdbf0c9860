// 100,000 moving, turning sprites on 1280x720 through OpenGL. Each side's time is a whole frame: it
// moves them, draws them, and reads the picture back, which is how it knows that the card is done.
#include "bench.hpp"

#include <SDL3/SDL.h>

namespace bench {
namespace {

constexpr Int2 screen{1280, 720};
constexpr float side = 8;

struct Mote {
    Vec2 pos;
    Vec2 vel;
    float rotation = 0;

    void step() {
        pos += vel;
        if (pos.x < 0 || pos.x > screen.x) vel.x = -vel.x;
        if (pos.y < 0 || pos.y > screen.y) vel.y = -vel.y;
        rotation += 0.05f;
    }
    void update(World& /*w*/) { step(); }
    void draw(Canvas& c) const {
        c.image("disc.png", pos, {.scale = side / 32, .rotation = rotation});
    }
};

Result beside_sdl(double ours, Playtest& game) {
    SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_GL_ResetAttributes();
    SDL_Window* window = SDL_CreateWindow("", screen.x, screen.y, SDL_WINDOW_HIDDEN);
    SDL_Renderer* renderer = SDL_CreateRenderer(window, "opengl,opengles2");
    verify(renderer != nullptr, SDL_GetError());
    SDL_SetRenderTarget(renderer, SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                                    SDL_TEXTUREACCESS_TARGET, screen.x, screen.y));
    SDL_Texture* disc =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 32, 32);
    SDL_UpdateTexture(disc, nullptr, game.world().pixels("disc.png").data(), 32 * 4);
    SDL_SetTextureBlendMode(disc, SDL_BLENDMODE_BLEND_PREMULTIPLIED);
    SDL_SetTextureScaleMode(disc, SDL_SCALEMODE_NEAREST);

    std::vector<Mote> motes;
    game.world().each<Mote>([&](const Mote& mote) { motes.push_back(mote); });
    std::vector<std::uint32_t> frame(std::size_t{screen.x} * screen.y);
    constexpr int frames = 10;
    const double time = fastest(frames, [&] {
        SDL_RenderClear(renderer);
        for (Mote& mote : motes) {
            mote.step();
            const SDL_FRect place{mote.pos.x - side / 2, mote.pos.y - side / 2, side, side};
            SDL_RenderTextureRotated(renderer, disc, nullptr, &place, mote.rotation * 180 / pi,
                                     nullptr, SDL_FLIP_NONE);
        }
        SDL_Surface* read = SDL_RenderReadPixels(renderer, nullptr);
        SDL_ConvertPixels(screen.x, screen.y, read->format, read->pixels, read->pitch,
                          SDL_PIXELFORMAT_ARGB8888, frame.data(), screen.x * 4);
        SDL_DestroySurface(read);
    });
    const auto name =
        reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const std::string peer = join("SDL3 on ", name(0x1F01)); // GL_RENDERER.
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    game.step(frames);
    verify(difference(frame, game.draw().pixels) < 1, "the picture is not SDL's");
    return {"gpu/sprites", ours, peer.substr(0, peer.find(" (")), time};
}

} // namespace

void gpu(Report& report) {
    Playtest game(make_game<Empty, Mote>({.size = screen}), {.gpu = true});
    World& w = game.world();
    for (int left = 100000; left > 0; --left)
        w.spawn(Mote{w.random_point({0, 0, screen.x, screen.y}), w.random_direction(),
                     w.random(-pi, pi)});
    const double ours = fastest(10, [&] {
        game.step();
        game.draw();
    });
    report.add(beside_sdl(ours, game));
}

} // namespace bench
