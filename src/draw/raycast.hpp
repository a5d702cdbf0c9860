// Collects a pass's first-person views, billboards and panels, and turns them into patches.
#pragma once

#include "draw/raycast_walls.hpp"

#include <retick/sprite.hpp>

namespace retick::detail {

class Recorder;

class RaycastScene {
public:
    /// Forgets the last pass, and lets go of its plans so that changing a tile copies nothing.
    void clear();

    /// Null if the numbers make no view.
    const View* add_view(Recorder& recorder, PixelRect area, const TileLayer& plan, const Eye& eye,
                         const Scenery& scenery, DrawList& list);
    void add_billboard(const Sprite& sprite, int frame, Vec2 pos, const Billboard& look);
    void add_panel(Asset image, Vec2 from, Vec2 to, float height);

    std::span<const View> views() const { return std::span(views_).first(view_count_); }

    /// Casts the rays of every view, and then clears.
    void finish(Recorder& recorder, DrawList& list);

private:
    struct Standing {
        Sprite sprite;
        int frame;
        Vec2 pos;
        Billboard look;
    };

    struct Panel {
        Asset image;
        Vec2 from;
        Vec2 to;
        float height;
    };

    /// A billboard or a panel, as one view sees it.
    struct Cutout {
        Facet facet;
        bool lit_by_column; ///< A panel can reach through several cells.
        std::uint64_t image;
        int frame;
        int left = 0;
        int right = 0;
        float depth = 0;
    };

    void project(Recorder& recorder, const View& view, const Standing& standing);
    void project(Recorder& recorder, const View& view, const Panel& panel);
    void place(const View& view, Cutout cutout, Vec2 from, Vec2 to);
    void sort_into_strips(const View& view);
    void add_patch(const View& view, const Cutout& cutout, int left, DrawList& list) const;

    std::vector<View> views_; // Those past `view_count_` keep their memory for later.
    std::size_t view_count_ = 0;
    std::vector<Standing> billboards_;
    std::vector<Panel> panels_;

    WallCaster walls_;
    std::vector<Cutout> cutouts_;
    std::vector<std::uint32_t> strip_ends_; // In `by_strip_`.
    std::vector<const Cutout*> by_strip_;
};

} // namespace retick::detail
