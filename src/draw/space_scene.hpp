// Collects a pass's views of space and what stands in it, and turns them into batches.
#pragma once

#include "draw/draw_list.hpp"

namespace retick::detail {

class SpaceScene {
public:
    void clear();

    /// Returns its index in `DrawList::spaces`, unless the area is empty. `shake` is in pixels.
    std::optional<std::uint32_t> add_view(const Camera3& camera, const Lighting& lighting,
                                          Color background, PixelRect area, Vec2 shake,
                                          DrawList& list);

    /// The instance's place is in the world. A billboard has only an origin and the lengths of its
    /// x and z, and turns its top side to each eye.
    void add(const Geometry& geometry, Material material, const Instance& instance, bool shadow,
             bool billboard = false);
    void add_lamp(Vec3 pos, Color color, float reach);

    bool has_views() const { return !views_.empty(); }

    /// Whether any view could show a ball, or its shadow.
    bool sees(Vec3 center, float radius) const;

    /// Adds each view's batches to the list.
    void finish(DrawList& list);

private:
    /// What one `Sight` takes in.
    struct Frustum {
        Affine view;
        Projection projection;
        Vec2 half_size; ///< In pixels.

        /// Takes a box in view space.
        bool holds(Vec3 center, Vec3 extent) const;
    };

    struct View {
        Frustum eye;
        std::optional<Frustum> sun;
        std::uint32_t space;
    };

    struct Item {
        Instance instance;
        std::uint32_t group;
        bool shadow;
        bool billboard;
    };

    /// An item that a sight takes in.
    struct Seen {
        Instance instance;
        std::uint32_t group;
        float depth;
    };

    std::uint32_t group_of(const Geometry& geometry, const Material& material);
    std::uint32_t& slot_of(const Geometry& geometry, const Material& material);
    void cull(const Frustum& frustum, bool casters);
    Sight batch(const Frustum& frustum, bool casters, DrawList& list);
    void choose_lamps(const Frustum& eye, Space& space);

    bool asked_ = false; // For a view, even one that is clipped to nothing.
    std::vector<View> views_;
    std::vector<Item> items_;
    std::vector<Lamp> lamps_;
    /// One for each geometry and material, in the order of their first use.
    std::vector<Batch> groups_;
    std::vector<std::uint32_t> slots_; // A hash table of indices in `groups_`, from 1.
    std::vector<Seen> seen_;
    std::vector<std::uint32_t> blended_; // In `seen_`.
    std::vector<Lamp> seen_lamps_;
};

} // namespace retick::detail
