// A first-person view of a 64x64 map at 1920x1080, with textured walls, floor and ceiling, and fog.
// Retick's time is a whole frame, and each figure is the mean of 16 poses. Retick also picks mip
// levels, allows textures of any size and keeps depths, none of which the textbook loop does.
#include "bench.hpp"

namespace bench {
namespace {

constexpr Int2 screen{1920, 1080};
constexpr int texture_side = 64;
constexpr int pose_count = 16;

struct Ghost {
    Vec2 pos;
    void draw(Canvas& c) const { c.billboard({"disc.png"}, pos, {.height = 12}); }
};

struct Stance {
    Vec2 pos;
    float angle;
};

struct Level {
    Playtest game;
    std::vector<Stance> poses{};

    Level(int threads, int ghosts)
        : game(make_game<Corridors, Ghost>({.size = screen}), {.threads = threads}) {
        World& w = game.world();
        const auto open_place = [&] { return game.the<Corridors>().open_place(w); };
        while (poses.size() < pose_count) poses.push_back({open_place(), w.random(-pi, pi)});
        for (; ghosts > 0; --ghosts) w.spawn(Ghost{open_place()});
    }

    const Picture& draw(const Stance& pose) {
        game.the<Corridors>().pos = pose.pos;
        game.the<Corridors>().angle = pose.angle;
        return game.draw();
    }

    /// The poses take turns, so that no frame finds the processor trained on it.
    template <class Draw> double mean_time(int runs, Draw draw_pose) const {
        std::array<double, pose_count> best{};
        best.fill(std::numeric_limits<double>::infinity());
        for (; runs > 0; --runs)
            for (std::size_t index = 0; index < best.size(); ++index)
                best[index] = min(best[index], milliseconds([&] { draw_pose(poses[index]); }));
        double sum = 0;
        for (const double time : best) sum += time;
        return sum / pose_count;
    }

    double time() {
        return mean_time(60, [&](const Stance& pose) { draw(pose); });
    }
};

struct Swatch {
    Asset image;
    void draw(Canvas& c) const { c.image(image, {}, {.origin = {}}); }
};

std::vector<std::uint32_t> texels_of(Asset image) {
    Playtest game(make_game<Swatch>({.size = {texture_side, texture_side}}));
    game.the<Swatch>().image = image;
    return game.draw().pixels;
}

/// The classic method: the floor and the ceiling by rows, then a ray and a wall for each column.
/// It steps in fixed point, wraps by masks and shades two channels with each multiplication.
class Textbook {
public:
    explicit Textbook(const TileLayer& plan) {
        for (int y = 0; y < Corridors::side; ++y)
            for (int x = 0; x < Corridors::side; ++x) solid_[y][x] = plan.tiles[{x, y}].id != 0;
    }

    const std::vector<std::uint32_t>& draw(const Stance& pose) {
        const Vec2 pos = pose.pos / Corridors::cell;
        const Vec2 forward = direction(pose.angle);
        const Vec2 per_column = Vec2{-forward.y, forward.x} / focal_;
        const Vec2 first_ray = forward + per_column * (0.5f - screen.x / 2.0f);
        draw_flats(pos, first_ray, per_column);
        for (int x = 0; x < screen.x; ++x)
            draw_wall(x, pos, first_ray + per_column * static_cast<float>(x));
        return frame_;
    }

private:
    static std::uint32_t shaded(std::uint32_t texel, std::uint32_t level) {
        return ((texel & 0xff00ff) * level >> 8 & 0xff00ff) |
               ((texel & 0xff00) * level >> 8 & 0xff00);
    }
    static std::uint32_t level_at(float depth, float light) {
        return static_cast<std::uint32_t>(max(1 - depth / Corridors::sight, 0.0f) * light * 256);
    }
    /// One texture is 2^32, so the top six bits are the texel.
    static std::uint32_t fixed(float cells) {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(cells * 0x1p32f));
    }

    void draw_flats(Vec2 pos, Vec2 first_ray, Vec2 per_column) {
        const std::uint32_t* floor_texels = floor_.data();
        const std::uint32_t* ceiling_texels = ceiling_.data();
        for (int y = screen.y / 2; y < screen.y; ++y) {
            const float depth = focal_ / 2 / (static_cast<float>(y) + 0.5f - screen.y / 2.0f);
            const std::uint32_t level = level_at(depth, 1);
            std::uint32_t u = fixed(pos.x + first_ray.x * depth);
            std::uint32_t v = fixed(pos.y + first_ray.y * depth);
            const std::uint32_t u_step = fixed(per_column.x * depth);
            const std::uint32_t v_step = fixed(per_column.y * depth);
            std::uint32_t* below = &frame_[y * screen.x];
            std::uint32_t* above = &frame_[(screen.y - 1 - y) * screen.x];
            for (int x = 0; x < screen.x; ++x, u += u_step, v += v_step) {
                const std::uint32_t place = (v >> 26) * texture_side + (u >> 26);
                below[x] = shaded(floor_texels[place], level);
                above[x] = shaded(ceiling_texels[place], level);
            }
        }
    }

    void draw_wall(int x, Vec2 pos, Vec2 ray) {
        Int2 at{to_int(pos.x), to_int(pos.y)};
        const Vec2 between{1 / max(abs(ray.x), 1e-20f), 1 / max(abs(ray.y), 1e-20f)};
        const Vec2 within = pos - Vec2(at);
        Vec2 next = between *
                    Vec2{ray.x < 0 ? within.x : 1 - within.x, ray.y < 0 ? within.y : 1 - within.y};
        bool crossed_x = false;
        float depth = 0;
        while (!solid_[at.y][at.x]) {
            crossed_x = next.x < next.y;
            depth = min(next.x, next.y);
            if (crossed_x) {
                next.x += between.x;
                at.x += ray.x < 0 ? -1 : 1;
            } else {
                next.y += between.y;
                at.y += ray.y < 0 ? -1 : 1;
            }
        }
        const Vec2 hit = pos + ray * depth;
        const float along = crossed_x ? hit.y * sign(ray.x) : -hit.x * sign(ray.y);
        const std::uint32_t* column = &wall_[fixed(along) >> 26];
        const float height = focal_ / max(depth, 1e-3f);
        const float edge = (screen.y - height) / 2;
        const int top = max(to_int(edge + 0.5f), 0);
        const std::uint32_t level = level_at(depth, crossed_x ? 1 : 0.8f);
        const std::uint32_t step = fixed(1 / height);
        std::uint32_t v = fixed((static_cast<float>(top) + 0.5f - edge) / height);
        std::uint32_t* pixels = &frame_[x];
        for (int y = top; y < screen.y - top; ++y, v += step)
            pixels[y * screen.x] = shaded(column[(v >> 26) * texture_side], level);
    }

    float focal_ = screen.x / 2.0f / tan(Corridors::fov / 2);
    std::array<std::array<bool, Corridors::side>, Corridors::side> solid_{};
    std::vector<std::uint32_t> wall_ = texels_of("wall.png");
    std::vector<std::uint32_t> floor_ = texels_of("floor.png");
    std::vector<std::uint32_t> ceiling_ = texels_of("ceiling.png");
    std::vector<std::uint32_t> frame_ =
        std::vector<std::uint32_t>(std::size_t{screen.x} * screen.y);
};

} // namespace

void raycast(Report& report) {
    Level one(1, 0);
    Level two(2, 0);
    Level haunted(1, 1000);
    Textbook textbook(one.game.the<Corridors>().plan);
    for (const Stance& pose : one.poses) {
        // Mip levels make the distance differ a little.
        verify(difference(one.draw(pose).pixels, textbook.draw(pose)) < 3,
               "the picture is not like the textbook's");
        verify(one.draw(pose) == two.draw(pose), "threads change the picture");
    }
    const double ours = one.time();
    report.add({"raycast/1080p", ours, "textbook scalar DDA",
                one.mean_time(20, [&](const Stance& pose) { textbook.draw(pose); })});
    report.add({"raycast/1080p-2-threads", two.time(), "Retick on one thread", ours});
    report.add({"raycast/1000-billboards", haunted.time()});
}

} // namespace bench
