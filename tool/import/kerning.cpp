// GPOS is a program more than a table, so each pair is shaped to see what it does.
#include "import/kerning.hpp"

#include "host/desktop/sdl.hpp"

#include <hb.h>

#include <array>
#include <map>

namespace retick::detail {
namespace {

struct CharacterRange {
    char32_t first;
    char32_t last;
};

struct Alphabet {
    hb_script_t script;
    std::array<CharacterRange, 2> letters;
};

constexpr std::array alphabets{Alphabet{HB_SCRIPT_LATIN, {{{'A', '~'}, {0xbf, 0x17f}}}},
                               Alphabet{HB_SCRIPT_GREEK, {{{0x386, 0x3ab}, {0x3ac, 0x3ce}}}},
                               Alphabet{HB_SCRIPT_CYRILLIC, {{{0x400, 0x45f}, {0x490, 0x491}}}}};

/// Digits, punctuation, quotation marks and dashes, which go with every alphabet.
constexpr std::array<CharacterRange, 5> signs{
    {{' ', '@'}, {0xa1, 0xac}, {0xbb, 0xbb}, {0x2013, 0x201e}, {0x2026, 0x2026}}};

class Shaper {
public:
    Shaper(BytesView file, int em)
        : blob_(hb_blob_create(file.data(), static_cast<unsigned>(file.size()),
                               HB_MEMORY_MODE_READONLY, nullptr, nullptr)) {
        hb_font_set_scale(font_.get(), em, em);
        // Text is drawn a glyph to a character, so none may be merged or swapped for another.
        for (const char* feature : {"-liga", "-clig", "-rlig", "-calt", "-ccmp", "-locl"})
            hb_feature_from_string(feature, -1, &features_.emplace_back());
    }

    /// Those of an alphabet, and of the signs, that the font has.
    std::vector<char32_t> characters_of(const Alphabet& alphabet) const {
        std::vector<char32_t> characters;
        const auto add = [&](CharacterRange range) {
            hb_codepoint_t glyph = 0;
            for (char32_t character = range.first; character <= range.last; ++character)
                if (hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0)
                    characters.push_back(character);
        };
        std::ranges::for_each(alphabet.letters, add);
        std::ranges::for_each(signs, add);
        return characters;
    }

    int shift(hb_script_t script, char32_t left, char32_t right) {
        hb_buffer_t* buffer = buffer_.get();
        const std::array<hb_codepoint_t, 2> pair{left, right};
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_codepoints(buffer, pair.data(), 2, 0, 2);
        hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer, script);
        hb_shape(font_.get(), buffer, features_.data(), static_cast<unsigned>(features_.size()));
        if (hb_buffer_get_length(buffer) != 2) return 0;
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
        const hb_codepoint_t first = hb_buffer_get_glyph_infos(buffer, nullptr)->codepoint;
        return places[0].x_advance - hb_font_get_glyph_h_advance(font_.get(), first) +
               places[1].x_offset;
    }

private:
    Owned<hb_blob_t, hb_blob_destroy> blob_;
    Owned<hb_face_t, hb_face_destroy> face_{hb_face_create(blob_.get(), 0)};
    Owned<hb_font_t, hb_font_destroy> font_{hb_font_create(face_.get())};
    Owned<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
    std::vector<hb_feature_t> features_;
};

} // namespace

std::vector<Font::Kerning> read_kerning(BytesView file, int em) {
    Shaper shaper(file, em);
    std::map<std::pair<char32_t, char32_t>, int> shifts;
    for (const Alphabet& alphabet : alphabets) {
        const std::vector<char32_t> characters = shaper.characters_of(alphabet);
        for (const char32_t left : characters)
            for (const char32_t right : characters)
                if (const int shift = shaper.shift(alphabet.script, left, right); shift != 0)
                    shifts.emplace(std::pair(left, right), shift);
    }
    std::vector<Font::Kerning> kerning;
    kerning.reserve(shifts.size());
    for (const auto& [pair, shift] : shifts) kerning.push_back({pair.first, pair.second, shift});
    return kerning;
}

} // namespace retick::detail
