// Finds the bodies near a place.
//
// Bodies of like size, shape and layers share a grid whose cells fit them, and each lies in just
// one cell, that of its low corner. So a huge body costs what a small one does, a query skips the
// layers it ignores without looking at them, and a body that stays in its cell is only overwritten.
// A grid's cells wrap round a table sized by its population, so empty space costs nothing.
//
// Results come in no useful order. Callers sort whatever the game could tell apart.
#pragma once

#include "collide/box.hpp"
#include "collide/overlap.hpp"

#include <memory>
#include <span>
#include <vector>

namespace retick::detail {

using ProxyId = std::uint32_t;
inline constexpr ProxyId no_proxy = 0;

/// What a query can select bodies by.
struct Traits {
    Layers layer = 0;
    Layers senses = 0; ///< A trigger's mask. Zero for a solid.
    bool trigger = false;
    bool listens = false; ///< Its kind has `on_touch` or `on_leave`.

    friend bool operator==(const Traits&, const Traits&) = default;
};

/// The broad phase's copy of a body.
struct alignas(32) Proxy {
    Box box{};
    ProxyId next = no_proxy; ///< In its cell, or in the list of free proxies.
    ProxyId previous = no_proxy;
    std::uint32_t slot = 0;
    std::uint16_t grid = 0;
    std::uint8_t part = 0;
    bool moved = false; ///< Since triggers last looked at it.

    BodyKey key() const { return {slot, part}; }
};

class BroadPhase {
public:
    BroadPhase();

    ProxyId add(const Box& box, const Traits& traits, BodyKey key);
    void remove(ProxyId id);

    void update(ProxyId id, const Box& box, const Traits& traits) {
        Proxy& proxy = proxies_[id];
        const Grid& grid = grids_[proxy.grid];
        proxy.moved = true;
        if (traits == grid.traits && grid.suits(box.size()) &&
            grid.cell(box.low) == grid.cell(proxy.box.low))
            proxy.box = box;
        else
            relocate(id, box, traits);
    }

    /// Gives a proxy to another body, as when a snapshot is restored.
    void rename(ProxyId id, BodyKey key) {
        proxies_[id].slot = key.slot;
        proxies_[id].moved = true;
    }

    const Proxy& proxy(ProxyId id) const { return proxies_[id]; }
    const Traits& traits(ProxyId id) const { return grids_[proxies_[id].grid].traits; }
    bool has_triggers() const { return triggers_ != 0; }

    /// Calls `visit(id)` on each body that moved since the last call.
    template <class Visit> void drain_moved(Visit&& visit) {
        for (ProxyId id = 1; id < proxies_.size(); ++id) {
            if (!proxies_[id].moved) continue;
            proxies_[id].moved = false;
            visit(id);
        }
    }

    /// The bodies that touch or overlap `area`, among those whose traits pass `wanted`. The result
    /// lasts until the next query.
    template <class Wanted> std::span<const ProxyId> near(const Box& area, Wanted&& wanted) const {
        const Box bounded = intersection(area, everywhere);
        std::size_t count = 0;
        for (const Grid& grid : grids_)
            if (grid.population != 0 && wanted(grid.traits))
                count = open_cells(grid, bounded, count);
        return sift(area, count);
    }

    /// Calls `visit(id)` on at least the bodies that a segment meets, roughly nearest first and
    /// perhaps more than once. `visit` returns the fraction of the segment that still matters.
    template <class Wanted, class Visit>
    void along_segment(Vec2 from, Vec2 to, Wanted&& wanted, Visit&& visit) const {
        float limit = 1;
        for (const Grid& grid : grids_) {
            if (grid.population == 0 || !wanted(grid.traits)) continue;
            const int pieces = grid.pieces(to - from);
            Vec2 start = from;
            for (int piece = 1; piece <= pieces; ++piece) {
                const float reached = static_cast<float>(piece) / static_cast<float>(pieces);
                const Vec2 end = lerp(from, to, reached);
                const Box area = hull({start, start}, {end, end}).grown(segment_margin);
                for (const ProxyId id :
                     sift(area, open_cells(grid, intersection(area, everywhere), 0)))
                    limit = visit(id);
                if (limit < reached) break;
                start = end;
            }
        }
    }

private:
    static constexpr Box everywhere{{-world_limit, -world_limit}, {world_limit, world_limit}};
    /// Covers the rounding of points along a segment, anywhere in the world.
    static constexpr float segment_margin = 0.125f;

    struct Cell {
        std::uint32_t x;
        std::uint32_t y;
        friend bool operator==(Cell, Cell) = default;
    };

    struct Grid {
        Traits traits;
        std::uint32_t population = 0;
        Vec2 reach;               ///< Every member is smaller than this.
        float smallest = 0;       ///< A member whose longer side falls to this belongs elsewhere.
        Vec2 scale;               ///< Cells per unit.
        std::uint32_t stride = 1; ///< Buckets from one row of cells to the next.
        std::vector<ProxyId> buckets{no_proxy};
        int size_class = 0;

        bool suits(Vec2 size) const {
            return size.x < reach.x && size.y < reach.y && max(size.x, size.y) > smallest;
        }

        /// Never decreases as `point` grows, which is all that queries need of the rounding.
        Cell cell(Vec2 point) const {
            constexpr float origin = 4 * world_limit; // Keeps a point less its reach positive.
            return {static_cast<std::uint32_t>(static_cast<int>((point.x + origin) * scale.x)),
                    static_cast<std::uint32_t>(static_cast<int>((point.y + origin) * scale.y))};
        }

        std::size_t bucket(Cell cell) const {
            return static_cast<std::size_t>((cell.x + std::uint64_t{cell.y} * stride) %
                                            buckets.size());
        }

        /// How many pieces to search a segment in.
        int pieces(Vec2 segment) const;
    };

    /// Appends the first body of each cell that `area` needs to the queue, and returns its length.
    /// Nothing here branches on the bodies: mispredictions were most of a query's cost.
    std::size_t open_cells(const Grid& grid, const Box& area, std::size_t count) const {
        ProxyId* queue = queue_.get();
        const auto offer = [&](ProxyId head) {
            queue[count] = head;
            count += head != no_proxy ? 1 : 0;
        };
        const std::size_t size = grid.buckets.size();
        if (size == 1) {
            offer(grid.buckets[0]);
            return count;
        }
        if (!(area.low.x <= area.high.x && area.low.y <= area.high.y)) return count;
        const Cell first = grid.cell(area.low - grid.reach);
        const Cell last = grid.cell(area.high);
        const std::uint32_t wide = last.x - first.x;
        const std::uint32_t tall = last.y - first.y;
        if ((wide | tall) > 1) return open_many_cells(grid, first, last, count);

        const auto head = [&](std::size_t bucket) {
            return grid.buckets[bucket < size ? bucket : bucket - size];
        };
        const std::size_t corner = grid.bucket(first);
        offer(grid.buckets[corner]);
        offer(head(corner + 1) * wide);
        offer(head(corner + grid.stride) * tall);
        offer(head(corner + grid.stride + 1) * (wide & tall));
        return count;
    }

    std::size_t open_many_cells(const Grid& grid, Cell first, Cell last, std::size_t count) const;

    /// Follows each chain in the queue, and leaves at its front the bodies that reach `area`.
    std::span<const ProxyId> sift(const Box& area, std::size_t count) const {
        ProxyId* queue = queue_.get();
        std::size_t kept = 0;
        for (std::size_t index = 0; index < count; ++index) {
            const ProxyId id = queue[index];
            const Proxy& proxy = proxies_[id];
            const Box shared = intersection(proxy.box, area);
            const Vec2 size = shared.size();
            queue[kept] = id;
            kept += min(size.x, size.y) >= 0 ? 1 : 0;
            queue[count] = proxy.next;
            count += proxy.next != no_proxy ? 1 : 0;
        }
        return {queue, kept};
    }

    void relocate(ProxyId id, const Box& box, const Traits& traits);
    void join_grid(ProxyId id, const Traits& traits);
    void leave_grid(ProxyId id);
    std::uint16_t grid_for(const Traits& traits, Vec2 size);
    void link(Grid& grid, ProxyId id);
    void unlink(Grid& grid, ProxyId id);
    void rebuild(Grid& grid, std::size_t buckets, Vec2 reach);

    std::vector<Proxy> proxies_; // The first stands for `no_proxy`, and absorbs writes to it.
    std::vector<Grid> grids_;
    ProxyId first_free_ = no_proxy;
    std::uint32_t triggers_ = 0;
    // Has room for every proxy. It is not a vector, which would touch memory that no query needs.
    std::unique_ptr<ProxyId[]> queue_; // NOLINT(*-avoid-c-arrays)
    std::size_t queue_size_ = 0;
};

} // namespace retick::detail
