#pragma once

#include "collide/sweep.hpp"
#include "collide/terrain.hpp"

namespace retick::detail {

/// Steps through the cells that a ray crosses within a range, each sharing a side with the last.
class CellWalk {
public:
    CellWalk(const TileLayer& layer, Vec2 from, Vec2 motion, CellRange range)
        : layer_(layer), from_(from), motion_(motion), range_(range), cell_(layer.cell_at(from)) {
        if (inside()) return;
        const auto entry = sweep({from, from}, motion,
                                 hull(cell_box(layer, range.first), cell_box(layer, range.last)));
        if (!entry || range.last.x < range.first.x || range.last.y < range.first.y) return;
        time_ = max(entry->time, 0.0f);
        normal_ = axis_normal(entry->axis, -sign(along(motion, entry->axis)));
        const Int2 met = layer.cell_at(from + motion * time_);
        cell_ = {clamp(met.x, range.first.x, range.last.x),
                 clamp(met.y, range.first.y, range.last.y)};
    }

    bool inside() const {
        return cell_.x >= range_.first.x && cell_.x <= range_.last.x && cell_.y >= range_.first.y &&
               cell_.y <= range_.last.y;
    }
    Int2 cell() const { return cell_; }
    /// When it entered the cell, as a fraction of the motion.
    float time() const { return time_; }
    /// Of the side it entered by. Zero in the cell that it started in.
    Vec2 normal() const { return normal_; }

    void step() {
        const Box box = cell_box(layer_, cell_);
        const auto exit_time = [&](AxisIndex axis) {
            const float speed = along(motion_, axis);
            if (speed == 0) return std::numeric_limits<float>::infinity();
            return (along(speed > 0 ? box.high : box.low, axis) - along(from_, axis)) / speed;
        };
        const AxisIndex axis = exit_time(0) < exit_time(1) ? 0 : 1;
        const int way = along(motion_, axis) > 0 ? 1 : -1;
        time_ = max(time_, exit_time(axis));
        normal_ = axis_normal(axis, static_cast<float>(-way));
        (axis == 0 ? cell_.x : cell_.y) += way;
    }

private:
    const TileLayer& layer_;
    Vec2 from_;
    Vec2 motion_;
    CellRange range_;
    Int2 cell_;
    float time_ = 0;
    Vec2 normal_;
};

} // namespace retick::detail
