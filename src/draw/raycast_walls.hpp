// Walks the ray of each column through the plan, from near to far, and notes what fills its rows.
#pragma once

#include "draw/raycast_view.hpp"

namespace retick::detail {

class WallCaster {
public:
    /// Adds the patches of the strip that starts at column `left`.
    void cast_strip(const View& view, int left, std::vector<Patch>& patches);

    // These are of a column of the last strip.
    float slant(int lane) const { return slants_[lane]; }
    /// All that is less near than this is hidden.
    float least_nearness(int lane) const { return least_nearness_[lane]; }

private:
    using Form = Facet::Form;

    struct Rows {
        int top;
        int bottom;
    };

    /// Cells along a ray that look alike.
    struct Stretch {
        std::uint16_t id;
        int light;
        float nearness; ///< Of where it begins.
    };

    /// All that a facet follows from. Comparing two is much cheaper than building one.
    struct Key {
        Form form = Form::fog;
        std::uint8_t side = 0; ///< Which of its cell's flats or walls it is.
        std::uint16_t id = 0;
        std::int16_t light = 0;
        std::int16_t line = 0; ///< For a wall: its line of the grid, counted from the eye's cell.

        friend bool operator==(Key a, Key b) {
            return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
        }
    };

    void cast_column();
    void cover_flats(const Stretch& stretch, float end_nearness);
    bool cover_wall(Key key, float nearness);
    void cover(Key key, Rows rows);
    void show(Key key, Rows rows);
    void add_patch(Key key, Rows rows);
    Facet facet_of(Key key) const;
    Facet sky_facet() const;

    const View* view_ = nullptr;
    std::vector<Patch>* patches_ = nullptr;
    std::vector<Key> keys_; // Of the strip's patches.
    std::size_t first_patch_ = 0;
    std::size_t next_key_ = 0;
    int left_ = 0;
    int lane_ = 0;
    /// The column's rows that nothing covers yet, from the top. A roof with sky both before and
    /// behind it leaves more than one run.
    std::vector<Rows> gaps_;
    std::array<float, strip_width> slants_{};
    std::array<float, strip_width> least_nearness_{};
};

} // namespace retick::detail
