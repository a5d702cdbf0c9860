// Where the cells of a map lie, and the order in which they cover each other.
#pragma once

#include "assets/map.hpp"

namespace retick::detail {

/// Positions are measured from the layer's own. The formulas, with their rounding, are Tiled's.
class Lattice {
public:
    using Orientation = Map::Layout::Orientation;

    Lattice(const Map::Layout& layout, Vec2 cell) : layout_(layout), cell_(cell), step_(cell) {
        if (layout.orientation == Orientation::isometric) step_ = cell / 2;
        if (!staggered()) return;
        cell_ = Vec2{floor(cell.x / 2), floor(cell.y / 2)} * 2;
        const auto side = static_cast<float>(layout.hexagon_side);
        step_ = layout.stagger_x ? Vec2{floor((cell_.x + side) / 2), cell_.y}
                                 : Vec2{cell_.x, floor((cell_.y + side) / 2)};
    }

    /// The size of the box around a cell.
    Vec2 cell() const { return cell_; }

    /// The top left corner of that box.
    Vec2 corner(Int2 at) const {
        if (layout_.orientation == Orientation::isometric)
            return Vec2{at.x - at.y, at.x + at.y} * step_;
        const Vec2 plain = Vec2(at) * step_;
        return staggered() && shifted(layout_.stagger_x ? at.x : at.y) ? plain + shift() : plain;
    }

    /// The box around some cells.
    Rect bounds(PixelRect cells) const {
        const Int2 count = cells.size();
        Vec2 low = Vec2{cells.left, cells.top} * step_;
        Vec2 size = Vec2{count.x - 1, count.y - 1} * step_ + cell_;
        if (layout_.orientation == Orientation::isometric) {
            low = {corner({cells.left, cells.bottom - 1}).x, corner({cells.left, cells.top}).y};
            size = step_ * static_cast<float>(count.x + count.y);
        } else if (staggered() && (layout_.stagger_x ? count.x : count.y) > 1) {
            size += shift();
        } else {
            low = corner({cells.left, cells.top});
        }
        // A hexagon whose side is odd loses a pixel to the rounding of its step.
        if (staggered() && layout_.hexagon_side % 2 != 0)
            (layout_.stagger_x ? size.x : size.y) -= 1;
        return {low.x, low.y, size.x, size.y};
    }

    /// Calls `visit(cell)`, from back to front, for those of `cells` that may overlap `area`.
    template <class Visit> void each(PixelRect cells, Rect area, Visit&& visit) const {
        if (!(step_.x > 0 && step_.y > 0)) return;
        const Vec2 extent = staggered() ? cell_ + shift() : cell_;
        const PixelRect steps{
            whole((area.left - extent.x) / step_.x) + 1, whole((area.top - extent.y) / step_.y) + 1,
            whole(area.right() / step_.x) + 1, whole(area.bottom() / step_.y) + 1};
        if (layout_.orientation == Orientation::isometric) return each_diamond(cells, steps, visit);

        const auto [left, top, right, bottom] = cells.within(steps);
        for (int row = top; row < bottom; ++row) {
            const int y = layout_.bottom_up ? top + bottom - 1 - row : row;
            if (staggered() && layout_.stagger_x) {
                for (const bool lower : {false, true})
                    for (int x = shifted(left) == lower ? left : left + 1; x < right; x += 2)
                        visit(Int2{x, y});
            } else {
                for (int x = left; x < right; ++x)
                    visit(Int2{layout_.right_to_left ? left + right - 1 - x : x, y});
            }
        }
    }

private:
    /// Rounds down, to a range in which sums of a few cannot overflow.
    static int whole(float value) { return clamp(to_int(value), -(1 << 28), 1 << 28); }

    /// `steps` bounds x - y across and x + y down.
    template <class Visit>
    static void each_diamond(PixelRect cells, PixelRect steps, Visit& visit) {
        const int end = min(steps.bottom, cells.right + cells.bottom);
        for (int sum = max(steps.top, cells.left + cells.top); sum < end; ++sum) {
            const int first = max({cells.left, sum - cells.bottom + 1, (sum + steps.left) >> 1});
            const int last = min({cells.right - 1, sum - cells.top, (sum + steps.right) >> 1});
            for (int x = first; x <= last; ++x) visit(Int2{x, sum - x});
        }
    }

    bool staggered() const { return layout_.orientation >= Orientation::staggered; }
    bool shifted(int line) const { return ((line & 1) != 0) != layout_.stagger_even; }
    Vec2 shift() const { return layout_.stagger_x ? Vec2{0, cell_.y / 2} : Vec2{cell_.x / 2, 0}; }

    Map::Layout layout_;
    Vec2 cell_;
    Vec2 step_;
};

} // namespace retick::detail
