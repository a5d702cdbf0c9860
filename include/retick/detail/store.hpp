// All the entities of a world: one pool per kind, and the slots that handles point at.
#pragma once

#include <retick/detail/pool.hpp>
#include <retick/ref.hpp>

#include <array>

namespace retick::detail {

/// Where an entity is: which pool, and how far along.
class Place {
public:
    static constexpr std::uint32_t max_kinds = 256;
    static constexpr std::uint32_t max_entities = 1 << 24;

    Place() = default;
    Place(std::uint32_t kind, std::uint32_t index) : bits_(kind << 24 | index) {}

    std::uint32_t kind() const { return bits_ >> 24; }
    std::uint32_t index() const { return bits_ & (max_entities - 1); }

private:
    std::uint32_t bits_ = 0;
};

struct Slot {
    /// Odd while an entity lives here. Both spawning and removing raise it.
    std::uint32_t generation = 0;
    /// Holds until the end of the tick of removal. In a free slot, `index` is the next free one.
    Place place;
};

/// Which slots a store's entities are in, and which it will hand out next.
struct Arrangement {
    std::vector<std::uint32_t> generations{};          ///< Of each slot.
    std::vector<std::uint32_t> free{};                 ///< The next to be used first.
    std::vector<std::vector<std::uint32_t>> members{}; ///< Of each pool, in order.
    std::vector<std::uint32_t> dropped{};              ///< Of entities that have no pool.
};

class Store {
public:
    /// Ends the list of free slots.
    static constexpr std::uint32_t no_slot = Place::max_entities - 1;

    Store() = default;
    explicit Store(std::span<const Kind> kinds);
    Store(const Store&) = default;
    Store(Store&&) = default;
    /// Reuses this store's memory if it has the same kinds.
    Store& operator=(const Store& other);
    Store& operator=(Store&&) = default;
    ~Store() = default;

    bool same_kinds(const Store& other) const { return ids_ == other.ids_; }

    std::span<const Pool> pools() const { return pools_; }
    std::span<const Slot> slots() const { return slots_; }
    std::uint32_t first_free_slot() const { return first_free_; }

    bool alive(Ref ref) const {
        return ref.slot < slots_.size() && slots_[ref.slot].generation == ref.generation &&
               (ref.generation & 1) != 0;
    }
    bool occupied(std::uint32_t slot) const { return (slots_[slot].generation & 1) != 0; }
    Place place(std::uint32_t slot) const { return slots_[slot].place; }

    /// The handle of the entity in `slot`, or of the one removed from it during this tick.
    Ref ref(std::uint32_t slot) const { return {slot, (slots_[slot].generation - 1) | 1}; }

    Entity entity(Place place) const {
        const Pool& pool = pools_[place.kind()];
        return {&pool, pool.at(place.index())};
    }

    /// The living entity as a `T`, or its part of that type, or null.
    template <class T> T* find(Ref ref) const {
        constexpr TypeId wanted = type_id<std::remove_const_t<T>>;
        if (!alive(ref)) return nullptr;
        const Place at = place(ref.slot);
        const Pool& pool = pools_[at.kind()];
        if (pool.id() == wanted) [[likely]]
            return pool.at<T>(at.index());
        return entity(at).part<T>();
    }

    /// Throws if the type is not one of the game's kinds.
    std::uint32_t kind_of(TypeId id, const char* signature) const {
        for (std::uint32_t kind = 0; kind < ids_.size(); ++kind)
            if (ids_[kind] == id) return kind;
        refuse_kind(signature);
    }

    struct Added {
        Ref ref;
        void* memory;
    };

    /// Room for one more entity, which the caller constructs at once.
    Added add(std::uint32_t kind);

    void remove(std::uint32_t slot) {
        ++slots_[slot].generation;
        pools_[place(slot).kind()].remove(place(slot).index());
    }

    /// Gives up the memory and the slots of removed entities. References to entities end here.
    void compact();

    /// Once all are removed and compacted, makes slots be handed out as in a new store.
    void order_free_slots();

    /// Fills a new store with default entities. Throws if no store could be arranged so.
    void arrange(const Arrangement& arrangement);

    template <class T> T* first() const {
        for (const Pool& pool : pools_) {
            if (pool.living() == 0 || Entity{&pool, pool.at(0)}.part<T>() == nullptr) continue;
            std::uint32_t index = 0;
            while (pool.removed(index)) ++index;
            return Entity{&pool, pool.at(index)}.part<T>();
        }
        return nullptr;
    }

    /// Calls `visit(slot, part)` on each part of type `T`. It skips entities that are removed or
    /// spawned meanwhile.
    template <class T, class Visit> void visit(Visit&& visit) const {
        std::array<std::uint32_t, Place::max_kinds> sizes; // NOLINT(*-member-init): set below
        const std::size_t kinds = pools_.size();
        for (std::size_t kind = 0; kind < kinds; ++kind) sizes[kind] = pools_[kind].size();
        for (std::size_t kind = 0; kind < kinds; ++kind) {
            const Pool& pool = pools_[kind];
            for (const Part& part : pool.parts()) {
                if (part.id != type_id<std::remove_const_t<T>>) continue;
                for (std::uint32_t index = 0; index < sizes[kind]; ++index) {
                    if (pool.removed(index)) continue;
                    T& value = *reinterpret_cast<T*>(pool.at(index) + part.offset);
                    visit(pool.slot(index), value);
                }
            }
        }
    }

    /// How many parts of a type there are.
    int count(TypeId id) const;

private:
    [[noreturn]] static void refuse_kind(const char* signature);

    std::vector<Pool> pools_;
    std::vector<TypeId> ids_;
    LargeVector<Slot> slots_;
    std::uint32_t first_free_ = no_slot;
};

} // namespace retick::detail
