// First-person views of random levels, against a ray tracer that tries every surface for each
// pixel.
#include "painting.hpp"

#include <hwy/targets.h>

#include <cmath>

namespace retick {
namespace {

constexpr Int2 size{151, 103};
constexpr int side = 8;
constexpr float cell = 16;

struct Art {
    Asset image;
    int width;
    std::string_view texels; ///< In letters, row by row. A dot is a hole.
};

constexpr std::array arts{Art{"walls/odd.png", 3, "rgbwrg"}, Art{"quarters.png", 2, "rgbw"},
                          Art{"walls/white.png", 1, "w"}, Art{"walls/grating.png", 2, "g..b"}};
constexpr Asset grating = arts.back().image;

/// A panel, or a billboard at `from`.
struct Prop {
    Art art;
    Vec2 from;
    Vec2 to;
    float height;
    float z;
    bool is_panel;
};

struct Level {
    std::array<Block, 6> blocks;
    TileLayer plan{.tiles = TileGrid({side, side})};
    Eye eye;
    Scenery scenery;
    std::vector<Prop> props;

    /// With `wild`, some numbers are huge, tiny or not numbers at all.
    Level(unsigned seed, bool wild) {
        std::mt19937 random(seed);
        const auto number = [&](float low, float high) {
            constexpr float infinity = std::numeric_limits<float>::infinity();
            const std::array odd{0.0f, 1e-30f, -1e-3f, 1e5f, -1e9f, 3e38f, infinity, sqrt(-1.0f)};
            if (wild && random() % 10 == 0) return odd[random() % odd.size()];
            return lerp(low, high, static_cast<float>(random() % 10007) / 10007);
        };
        const auto point = [&] { return Vec2{number(0, side), number(0, side)} * cell; };
        const auto image = [&] { return random() % 4 == 0 ? Asset{} : arts[random() % 3].image; };
        for (std::size_t id = 0; id < blocks.size(); ++id)
            blocks[id] = {id < 2 ? Asset{} : arts[id - 2].image, number(0.1f, 3), image(), image(),
                          number(0.4f, 1)};
        for (int index = 0; index < side * side; ++index) {
            const auto id = static_cast<std::uint16_t>(random() % (random() % 3 == 0 ? 7 : 2));
            plan.tiles.set({index % side, index / side}, {id});
        }
        eye = {point(), number(2, 22), number(-7, 7), number(-0.5f, 0.5f), number(0.6f, 1.8f)};
        if (wild)
            plan.cell = {number(8, 24), number(8, 24)};
        else
            plan.tiles.set(plan.cell_at(eye.pos), {});
        scenery = {blocks,
                   number(1.5f, 2.5f),
                   wild ? image() : Asset{},
                   {0.2f, 0.4f, 0.6f},
                   number(4, 14)};
        while (props.size() < 8)
            props.push_back({arts[random() % arts.size()], point(), point(), number(4, 30),
                             number(0, 8), props.size() < 2});
    }

    Picture draw(int threads = 1, Int2 screen = size) const {
        const auto paint = [&](Canvas& c) {
            c.raycast(plan, eye, scenery);
            for (const Prop& prop : props)
                if (prop.is_panel)
                    c.panel(prop.art.image, prop.from, prop.to, prop.height);
                else
                    c.billboard({prop.art.image}, prop.from, {.height = prop.height, .z = prop.z});
        };
        return painted({.size = screen}, paint, {}, threads);
    }

    Block block(Int2 at) const {
        const std::size_t id = plan.tiles[at].id;
        return id < blocks.size() ? blocks[id] : Block{};
    }
};

/// One pixel's ray, in cells, and the nearest thing that it has met.
class Trace {
public:
    Trace(const Level& level, int x, int y) : level_(level), depth_(level.scenery.sight) {
        const float focal = size.x / 2.0f / std::tan(level.eye.fov / 2);
        const Vec2 forward = direction(level.eye.angle);
        right_ = {-forward.y, forward.x};
        start_ = level.eye.pos / cell;
        height_ = level.eye.height / cell;
        ray_ = forward + right_ * ((static_cast<float>(x) + 0.5f - size.x / 2.0f) / focal);
        rise_ = (size.y / 2.0f - static_cast<float>(y) - 0.5f) / focal + std::tan(level.eye.pitch);

        meet_flat(0, [](const Block& block) { return block.floor; });
        meet_flat(level.scenery.ceiling, [](const Block& block) { return block.ceiling; });
        for (int index = 0; index < side * side; ++index) meet_block({index % side, index / side});
        for (const Prop& prop : level.props) meet_prop(prop);
    }

    /// Equal for two rays that end in the same texel of the same surface.
    std::tuple<int, int, int, float> spot() const { return {surface_, texel_.x, texel_.y, light_}; }
    bool on_panel() const { return on_panel_; }

    float channel(int shift) const {
        const float clear = letter_ == '.' ? 0 : 1 - depth_ / level_.scenery.sight;
        const bool full = letter_ == 'w' || letter_ == "bgr"[shift / 8];
        const Color fog = level_.scenery.fog;
        return 255 * lerp(std::array{fog.b, fog.g, fog.r}[shift / 8], full ? light_ : 0, clear);
    }

private:
    static Int2 cell_of(Vec2 point) { return {to_int(point.x), to_int(point.y)}; }

    /// An image that is none hides what is behind it, and shows the fog.
    bool meet(float depth, Asset image, Vec2 place, float light) {
        if (!(depth > 0 && depth < depth_)) return false;
        const Art art = image ? *std::ranges::find(arts, image, &Art::image) : Art{{}, 1, "."};
        const int rows = static_cast<int>(art.texels.size()) / art.width;
        const Int2 texel = cell_of(place * Vec2{art.width, rows});
        const auto wrap = [](int index, int count) { return (index % count + count) % count; };
        const char letter = art.texels[wrap(texel.y, rows) * art.width + wrap(texel.x, art.width)];
        if (image && letter == '.') return false;
        std::tie(depth_, letter_, texel_, light_) = std::tuple{depth, letter, texel, light};
        surface_ = tried_;
        on_panel_ = false;
        return true;
    }

    template <class Pick> void meet_flat(float height, Pick pick) {
        ++tried_;
        const float depth = (height - height_) / rise_;
        const Vec2 at = start_ + ray_ * depth;
        const Block block = level_.block(cell_of(at));
        if (height == 0 || pick(block)) meet(depth, pick(block), at, block.light);
    }

    /// The depth at which the ray crosses a segment, and how far along it. Negative for a miss.
    std::pair<float, float> cross(Vec2 from, Vec2 to) {
        ++tried_;
        const auto area = [](Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; };
        const float along = area(from - start_, ray_) / area(ray_, to - from);
        const float depth = area(from - start_, to - from) / area(ray_, to - from);
        return {along >= 0 && along <= 1 ? depth : -1, along};
    }

    void meet_block(Int2 at) {
        const Block block = level_.block(at);
        if (!block.wall) return;
        for (const Vec2 out : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
            const Vec2 middle = Vec2(at) + Vec2{0.5f, 0.5f} + out / 2;
            const Vec2 half = Vec2{out.y, -out.x} / 2;
            const auto [depth, along] = cross(middle - half, middle + half);
            const Int2 before = cell_of(middle + out / 2);
            const float z = height_ + rise_ * depth;
            if (dot(out, ray_) < 0 && z >= 0 && z <= block.height &&
                level_.plan.tiles[before] != level_.plan.tiles[at])
                meet(depth, block.wall, {along, -z},
                     level_.block(before).light * (out.y != 0 ? 0.8f : 1));
        }
        ++tried_;
        const float depth = (block.height - height_) / rise_;
        const Vec2 top = start_ + ray_ * depth;
        if (block.wall != grating && rise_ < 0 && cell_of(top) == at)
            meet(depth, block.floor, top, block.light);
    }

    void meet_prop(const Prop& prop) {
        const float height = prop.height / cell;
        const auto width = static_cast<float>(prop.art.width);
        const Vec2 half =
            right_ * (height * width * width / static_cast<float>(prop.art.texels.size()) / 2);
        const Vec2 pos = prop.from / cell;
        const auto [depth, along] =
            prop.is_panel ? cross(pos, prop.to / cell) : cross(pos - half, pos + half);
        const float up = (height_ + rise_ * depth - (prop.is_panel ? 0 : prop.z / cell)) / height;
        if (up < 0 || up > 1 || (!prop.is_panel && depth < 1.0f / 16)) return;
        const float light = prop.is_panel ? 1 : level_.block(cell_of(pos)).light;
        if (meet(depth, prop.art.image, {along, 1 - up}, light)) on_panel_ = prop.is_panel;
    }

    const Level& level_;
    Vec2 start_;
    Vec2 ray_;
    Vec2 right_;
    float height_;
    float rise_;
    int tried_ = 0;

    float depth_;
    int surface_ = 0;
    Int2 texel_;
    char letter_ = '.';
    float light_ = 0;
    bool on_panel_ = false;
};

// A pixel is compared if its four neighbours end in the same texel of the same surface. That leaves
// out edges, where rounding decides, and texels so small that a mip level blends them. A panel's
// light is taken once for several columns, so it may be any that the level has.
TEST(Raycast, AgreesWithARayTracerAwayFromEdges) {
    constexpr float most_rounding = 3; // Of 255: light, shade and fog each round once.
    constexpr int rounds = 60;
    int compared = 0;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        const Level level(seed, false);
        const Picture picture = level.draw();
        std::vector<Trace> traces;
        traces.reserve(picture.pixels.size());
        for (int index = 0; index < size.x * size.y; ++index)
            traces.emplace_back(level, index % size.x, index / size.x);
        int wrong = 0;
        for (int y = 1; y < size.y - 1; ++y)
            for (int x = 1; x < size.x - 1; ++x) {
                const Trace* trace = &traces[y * size.x + x];
                const auto differs = [&](int step) { return trace[step].spot() != trace->spot(); };
                if (std::ranges::any_of(std::array{-1, 1, -size.x, size.x}, differs)) continue;
                ++compared;
                wrong += std::ranges::any_of(std::array{0, 8, 16}, [&](int shift) {
                    const auto found = static_cast<float>(picture.rgb(x, y) >> shift & 255);
                    const float most = trace->channel(shift);
                    const float least = trace->on_panel() ? most * 0.3f : most;
                    return found > most + most_rounding || found < least - most_rounding;
                });
            }
        // A mip level holds for several columns too, and may reach a few pixels past its due.
        EXPECT_LE(wrong, size.x * size.y / 1000) << "seed " << seed;
    }
    EXPECT_GT(compared, rounds * size.x * size.y * 2 / 3);
}

TEST(Raycast, GivesTheSamePixelsOnEveryInstructionSetAndThreadCountEvenForWildNumbers) {
    constexpr Int2 screen{403, 301}; // Large enough to be shared among threads.
    for (unsigned seed = 0; seed < 150; ++seed) {
        const Level level(seed, seed % 5 != 0);
        const Picture expected = level.draw(1, screen);
        EXPECT_GE(std::ranges::min(expected.pixels), 0xff000000) << seed;
        if (seed < 10) {
            for (const int threads : {2, 5}) EXPECT_TRUE(level.draw(threads, screen) == expected);
        }
        for (std::int64_t allowed = hwy::SupportedTargets(); (allowed & HWY_STATIC_TARGET) != 0;
             allowed &= allowed - 1) {
            hwy::SetSupportedTargetsForTest(allowed);
            EXPECT_TRUE(level.draw(1, screen) == expected)
                << hwy::TargetName(allowed & -allowed) << " seed " << seed;
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

} // namespace
} // namespace retick
