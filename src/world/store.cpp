#include <retick/detail/store.hpp>

#include <retick/error.hpp>
#include <retick/text.hpp>

namespace retick::detail {
namespace {

/// A slot that reaches this generation is never used again, so that no handle can come round.
constexpr std::uint32_t retired = 0xfffffffe;

} // namespace

Store::Store(std::span<const Kind> kinds) {
    pools_.reserve(kinds.size());
    for (const Kind& kind : kinds) {
        pools_.emplace_back(kind);
        ids_.push_back(kind.type->id);
    }
}

Store& Store::operator=(const Store& other) {
    if (this == &other) return *this;
    if (!same_kinds(other)) return *this = Store(other);
    pools_ = other.pools_;
    slots_.reserve(other.slots_.capacity());
    slots_ = other.slots_;
    first_free_ = other.first_free_;
    return *this;
}

Store::Added Store::add(std::uint32_t kind) {
    std::uint32_t index = first_free_;
    if (index != no_slot) {
        first_free_ = slots_[index].place.index();
    } else {
        index = static_cast<std::uint32_t>(slots_.size());
        if (index == no_slot) throw Error(join("a world holds at most ", no_slot, " entities"));
        slots_.emplace_back();
    }
    Pool& pool = pools_[kind];
    Slot& slot = slots_[index];
    slot = {slot.generation + 1, {kind, pool.size()}};
    return {{index, slot.generation}, pool.add(index)};
}

void Store::compact() {
    for (std::uint32_t kind = 0; kind < pools_.size(); ++kind) {
        Pool& pool = pools_[kind];
        std::uint32_t kept = pool.first_removed();
        if (kept == pool.size()) continue;
        for (std::uint32_t index = kept; index < pool.size(); ++index) {
            Slot& slot = slots_[pool.slot(index)];
            if (!pool.removed(index)) {
                slot.place = {kind, kept++};
            } else if (slot.generation == retired) {
                slot.place = {};
            } else {
                slot.place = {0, first_free_};
                first_free_ = pool.slot(index);
            }
        }
        pool.compact();
    }
}

void Store::order_free_slots() {
    first_free_ = no_slot;
    for (auto index = static_cast<std::uint32_t>(slots_.size()); index-- > 0;) {
        if (slots_[index].generation == retired) continue;
        slots_[index].place = {0, first_free_};
        first_free_ = index;
    }
}

void Store::arrange(const Arrangement& arrangement) {
    const auto require = [](bool holds) {
        if (!holds) throw Error("it is damaged (its entities and their handles do not agree)");
    };
    require(arrangement.generations.size() <= no_slot);
    slots_.reserve(arrangement.generations.size());
    for (const std::uint32_t generation : arrangement.generations) {
        require(generation <= retired);
        slots_.push_back({generation, {}});
    }
    std::vector<bool> claimed(slots_.size());
    const auto claim = [&](std::uint32_t index) -> Slot& {
        require(index < slots_.size() && !claimed[index] && slots_[index].generation != 0);
        claimed[index] = true;
        return slots_[index];
    };
    const auto release = [&](Slot& slot, std::uint32_t index) {
        slot.place = {0, first_free_};
        first_free_ = index;
    };

    for (std::size_t left = arrangement.free.size(); left > 0; --left) {
        const std::uint32_t index = arrangement.free[left - 1];
        Slot& slot = claim(index);
        require(!occupied(index) && slot.generation != retired);
        release(slot, index);
    }
    for (const std::uint32_t index : arrangement.dropped) {
        Slot& slot = claim(index);
        slot.generation += slot.generation & 1;
        if (slot.generation != retired) release(slot, index);
    }
    for (std::uint32_t kind = 0; kind < pools_.size(); ++kind) {
        Pool& pool = pools_[kind];
        for (const std::uint32_t index : arrangement.members[kind]) {
            claim(index).place = {kind, pool.size()};
            pool.kind().create(pool.add(index));
            if (!occupied(index)) pool.remove(pool.size() - 1);
        }
    }
    for (std::uint32_t index = 0; index < slots_.size(); ++index)
        require(claimed[index] || slots_[index].generation == retired);
}

int Store::count(TypeId id) const {
    std::uint32_t total = 0;
    for (const Pool& pool : pools_)
        for (const Part& part : pool.parts()) total += part.id == id ? pool.living() : 0;
    return static_cast<int>(total);
}

void Store::refuse_kind(const char* signature) {
    throw Error(join("cannot spawn a ", type_name(signature),
                     ": add it to the list of kinds in RETICK_GAME"));
}

} // namespace retick::detail
