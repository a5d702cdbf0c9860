// TrueType and OpenType fonts, as outlines.
#include "assets/archive.hpp"
#include "host/desktop/sdl.hpp"
#include "import/formats.hpp"
#include "import/kerning.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <numeric>

namespace retick::detail {
namespace {

/// Coarser fonts are scaled up towards this, so that the points between theirs are whole numbers
/// too. It leaves 16 bits room for a glyph of eight times the font's size.
constexpr int wanted_em = 4096;

/// Several times what a font with all of Chinese has.
constexpr std::size_t max_curves = std::size_t{1} << 24;

void check(FT_Error error, std::string_view failure) {
    if (error != 0) throw Error(join(failure, " (FreeType error ", error, ")"));
}

/// Collects one glyph's curves.
class Pen {
public:
    Pen(FT_Outline& outline, int scale) : scale_(scale) {
        const FT_Outline_Funcs steps{move, line, quadratic, cubic, 1, 0}; // In half units.
        check(FT_Outline_Decompose(&outline, &steps, this), "it has a damaged glyph");
        if (too_large_) throw Error("it has a glyph many times larger than the font's size");
    }

    Font::Glyph take() { return std::move(glyph_); }

private:
    using Point = const FT_Vector*;

    static Pen& of(void* pen) { return *static_cast<Pen*>(pen); }
    Vec2 place(Point point) const {
        return Vec2{point->x, point->y} * static_cast<float>(scale_) / 2;
    }

    static int move(Point to, void* pen) {
        of(pen).at_ = of(pen).place(to);
        return 0;
    }

    static int line(Point to, void* pen) {
        of(pen).add(of(pen).at_, of(pen).place(to));
        return 0;
    }

    static int quadratic(Point control, Point to, void* pen) {
        of(pen).add(of(pen).place(control), of(pen).place(to));
        return 0;
    }

    static int cubic(Point first, Point second, Point to, void* pen) {
        of(pen).add_cubic(of(pen).place(first), of(pen).place(second), of(pen).place(to), 4);
        return 0;
    }

    /// Halves the curve until a quadratic strays from it by less than a unit.
    void add_cubic(Vec2 first, Vec2 second, Vec2 to, int halvings_left) {
        constexpr float stray_per_twist = 0.0482f; // The root of 3, over 36.
        const Vec2 from = at_;
        if (halvings_left == 0 || length(to - from + (first - second) * 3) * stray_per_twist < 1) {
            add(((first + second) * 3 - from - to) / 4, to);
            return;
        }
        const Vec2 early = (from + first) / 2;
        const Vec2 middle = (first + second) / 2;
        const Vec2 late = (second + to) / 2;
        const Vec2 before = (early + middle) / 2;
        const Vec2 after = (middle + late) / 2;
        add_cubic(early, before, (before + after) / 2, halvings_left - 1);
        add_cubic(after, late, to, halvings_left - 1);
    }

    void add(Vec2 control, Vec2 to) {
        const Font::Curve curve{whole(at_.x),     whole(at_.y), whole(control.x),
                                whole(control.y), whole(to.x),  whole(to.y)};
        glyph_.outline.push_back(curve);
        at_ = to;
    }

    /// Does not throw, since FreeType is between it and any handler.
    std::int16_t whole(float units) {
        too_large_ = too_large_ || abs(units) > 32767;
        return static_cast<std::int16_t>(to_int(units + 0.5f));
    }

    int scale_;
    Vec2 at_;
    bool too_large_ = false;
    Font::Glyph glyph_;
};

Font::Box bounds_of(const std::vector<Font::Curve>& outline) {
    if (outline.empty()) return {};
    const Font::Curve& first = outline.front();
    Font::Box box{first.to_x, first.to_y, first.to_x, first.to_y};
    for (const Font::Curve& curve : outline)
        box = {min({box.left, curve.control_x, curve.to_x}),
               min({box.bottom, curve.control_y, curve.to_y}),
               max({box.right, curve.control_x, curve.to_x}),
               max({box.top, curve.control_y, curve.to_y})};
    return box;
}

Font::Glyph read_glyph(FT_Face face, FT_UInt index, char32_t character, int scale) {
    check(FT_Load_Glyph(face, index, FT_LOAD_NO_SCALE), "it has a damaged glyph");
    Font::Glyph glyph = Pen(face->glyph->outline, scale).take();
    glyph.character = character;
    glyph.advance = static_cast<int>(clamp(face->glyph->metrics.horiAdvance, 0, 65535)) * scale;
    glyph.bounds = bounds_of(glyph.outline);
    return glyph;
}

/// Pixel fonts often have a line gap that is no whole number of their pixels. With that rounded
/// away, every multiple of the line's height in pixels is a crisp size.
void fit_line_to_pixels(Font& font, int em) {
    constexpr int most_pixels_per_em = 64;
    int pixel = 0;
    for (const Font::Glyph& glyph : font.glyphs)
        if (glyph.character >= 'A' && glyph.character <= 'Z')
            for (const Font::Curve& curve : glyph.outline)
                pixel = std::gcd(pixel, std::gcd(curve.to_x, curve.to_y));
    if (pixel < em / most_pixels_per_em || pixel > font.line_height / 4) return;
    for (int* height : {&font.ascent, &font.line_height})
        *height = (*height + pixel / 2) / pixel * pixel;
}

Font read_font(FT_Face face, BytesView file) {
    if (!FT_IS_SCALABLE(face) || FT_HAS_COLOR(face))
        throw Error("it is a bitmap or colour font, which is not supported: use one of outlines");
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0)
        throw Error("it has no table of Unicode characters");
    const int scale = max(wanted_em / max<int>(face->units_per_EM, 1), 1);
    const int em = face->units_per_EM * scale;
    const int extent = face->ascender - face->descender;
    if (extent <= 0) throw Error("it is damaged (its lines have no height)");
    const int gap = max(face->height - extent, 0); // Half goes above a line, and half below.
    Font font{.ascent = (face->ascender + gap / 2) * scale, .line_height = (extent + gap) * scale};

    font.glyphs.push_back(read_glyph(face, 0, 0, scale));
    std::size_t curves = 0;
    FT_UInt index = 0;
    for (FT_ULong character = FT_Get_Next_Char(face, 0, &index);
         index != 0 && character <= 0x10ffff;
         character = FT_Get_Next_Char(face, character, &index)) {
        font.glyphs.push_back(read_glyph(face, index, static_cast<char32_t>(character), scale));
        curves += font.glyphs.back().outline.size();
        if (curves > max_curves) throw Error(join("it has more than ", max_curves, " curves"));
    }
    fit_line_to_pixels(font, em);
    font.kerning = read_kerning(file, em);
    return font;
}

} // namespace

void import_font(Import& import) {
    const Bytes file = import.read(import.file());
    FT_Library library = nullptr;
    check(FT_Init_FreeType(&library), "cannot start FreeType");
    const Owned<FT_LibraryRec_, FT_Done_FreeType> owner(library); // And with it the face.
    FT_Face face = nullptr;
    check(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                             static_cast<FT_Long>(file.size()), 0, &face),
          "cannot read it as a TrueType or OpenType font");
    import.add(import.name(), AssetType::font, archive(read_font(face, file)));
}

} // namespace retick::detail
