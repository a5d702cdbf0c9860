#include "font_writing.hpp"
#include "painting.hpp"

#include "draw/stage.hpp"
#include "draw/text_layout.hpp"
#include "render/cpu/renderer.hpp"

namespace retick::detail {
namespace {

/// A game of 100 by 100 whose only asset is the font "a.ttf".
struct Typesetter {
    explicit Typesetter(const Bytes& font = truetype::file(), bool pixel_art = false)
        : pack(pack_of(Scratch().write("a.ttf", font))),
          game(make_game<Easel>({.size = {100, 100}, .pixel_art = pixel_art})) {}

    Picture draw(std::function<void(Canvas&)> paint, Int2 window = {100, 100}) {
        Easel::paint = std::move(paint);
        stage.record(list, window, 1);
        Picture picture{window};
        CpuRenderer(1).render(list, picture.pixels);
        return picture;
    }

    Picture write(std::string_view words, Vec2 pos, TextStyle style, Int2 window = {100, 100}) {
        style.font = "a.ttf";
        return draw([&](Canvas& c) { c.text(words, pos, style); }, window);
    }

    Vec2 measure(std::string_view words, TextStyle style) {
        style.font = "a.ttf";
        Vec2 size;
        draw([&](Canvas& c) { size = c.measure(words, style); });
        return size;
    }

    Pack pack;
    GameDefinition game;
    Simulation simulation{game, pack, {}};
    Stage stage{simulation};
    DrawList list;
};

/// In the built-in font at its own size, where n letters are 6n - 1 wide.
std::string wrapped(std::string_view text, float width) {
    std::string result;
    TextLines lines(text, nullptr, 10, width);
    while (const auto line = lines.next()) result += join(line->text, "|");
    return result;
}

TEST(TextLayout, LinesBreakBetweenWordsOrWithinOneThatIsTooLong) {
    EXPECT_EQ(wrapped("one two three", 41), "one two|three|");
    EXPECT_EQ(wrapped("one two three", 40), "one|two|three|");
    EXPECT_EQ(wrapped("one     two   ", 23), "one|two|");
    EXPECT_EQ(wrapped("a éléphant", 17), "a|élé|pha|nt|");
    EXPECT_EQ(wrapped("ab", 1), "a|b|");
    EXPECT_EQ(wrapped(" one\r\n\n two \n", 0), " one|| two ||");
}

TEST(Fonts, KerningComesFromEitherTable) {
    for (const auto& table : {truetype::kern_table(), truetype::gpos_table()}) {
        Typesetter setter(truetype::file(table));
        EXPECT_NEAR(setter.measure("AB", {.size = 10}).x, 9, 1e-4) << table.first;
        EXPECT_NEAR(setter.measure("BA", {.size = 10}).x, 10, 1e-4) << table.first;
    }
}

TEST(Fonts, TextFitsTheWidthThatItWasMeasuredAt) {
    Typesetter setter;
    const float width = setter.measure("AB éA", {.size = 13.7f}).x;
    EXPECT_EQ(setter.measure("AB éA", {.size = 13.7f, .wrap = width}).y, 13.7f);
    EXPECT_EQ(setter.measure("AB éA", {.size = 13.7f, .wrap = width - 1}).y, 2 * 13.7f);
}

TEST(Fonts, AGlyphStandsOnTheBaselineWhereAlignmentPutsIt) {
    Typesetter setter;
    const Picture box = setter.draw([](Canvas& c) { c.rect({40, 12, 8, 14}, Color::white); });
    EXPECT_TRUE(setter.write("A", {40, 10}, {}) == box);
    EXPECT_TRUE(setter.write("é", {45, 10}, {.align = Align::center}) == box);
    EXPECT_TRUE(setter.write("\n A", {50, -10}, {.align = Align::right}) == box);
    EXPECT_EQ(count_of(setter.write("Ω", {40, 10}, {}), white), 2 * 2);
}

TEST(Fonts, InkEqualsTheAreaOfTheOutline) {
    Typesetter setter;
    for (const float size : {7.0f, 23.3f, 91.0f})
        EXPECT_NEAR(ink(setter.write("B", {10.3f, 5.6f}, {.size = size})),
                    0.4 * 0.7 / 2 * size * size, 0.2);
}

TEST(Fonts, EdgesStaySharpInALargeWindowAndAtAHugeSize) {
    Typesetter setter;
    const Picture large = setter.write("A", {10, 0}, {.size = 100}, {800, 800});
    EXPECT_EQ(count_of(large, white), 320 * 560);
    EXPECT_EQ(count_of(large, black), 800 * 800 - 320 * 560);
    // Its top right corner lies in the middle of the screen.
    EXPECT_NEAR(ink(setter.write("A", {50 - 40000, 50 - 10000}, {.size = 100000})), 50 * 50, 1);
}

TEST(Fonts, PixelArtPutsGlyphsOnWholePixels) {
    // The gap is not a whole number of the font's pixels, which are 100 units.
    Typesetter setter(truetype::file(truetype::kern_table(), 30), true);
    const Picture picture = setter.write("AAA", {10.5f, 10.3f}, {.size = 10});
    EXPECT_EQ(count_of(picture, white), 3 * 4 * 7);
    EXPECT_EQ(count_of(picture, black), 100 * 100 - 3 * 4 * 7);
}

TEST(Fonts, TextTurnsAndZoomsWithTheCamera) {
    Typesetter setter;
    for (const float rotation : {0.5f, pi / 2, pi}) {
        const Camera camera{{4, 9}, 3, rotation};
        const Picture picture = setter.draw([&](Canvas& c) {
            c.camera(camera);
            c.text("B", {}, {.font = "a.ttf"});
        });
        EXPECT_NEAR(ink(picture), 24 * 42 / 2.0, 5);
        for (const auto& [point, color] : {std::pair(Vec2{2, 14}, white), {{7, 4}, black}}) {
            const Vec2 seen = camera.to_screen(point, {100, 100});
            EXPECT_EQ(picture.rgb(to_int(seen.x), to_int(seen.y)), color);
        }
    }
}

TEST(Fonts, AbsurdSizesAndPlacesDrawNothing) {
    Typesetter setter;
    for (const float odd : {1e30f, -1e30f, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_EQ(ink(setter.write("AB", {}, {.size = odd, .wrap = odd})), 0);
        EXPECT_EQ(ink(setter.write("AB", {odd, 0}, {})), 0);
    }
}

TEST(Fonts, GlyphsAreKeptUntilChangingSizesFillTheCache) {
    Typesetter setter;
    const Picture first = setter.write("AB", {}, {});
    const DrawList before = setter.list;
    setter.write("AB", {}, {});
    EXPECT_TRUE(setter.list == before);
    for (int step = 0; step < 100; ++step) setter.write("A", {0, -100}, {.size = 700.0f + step});
    EXPECT_NE(setter.list.texture_epoch, before.texture_epoch);
    EXPECT_TRUE(setter.write("AB", {}, {}) == first);
}

TEST(Fonts, ADamagedFileIsRefusedOrHarmless) {
    EXPECT_TRUE(refuses([] { Typesetter setter("words"); }, "a.ttf: cannot read it as a TrueType"));
    const auto use = [](const Bytes& bytes) { Typesetter(bytes).write("AB é?", {}, {}); };
    EXPECT_GT(fuzz(truetype::file(), use, 300), 0);
}

} // namespace
} // namespace retick::detail
