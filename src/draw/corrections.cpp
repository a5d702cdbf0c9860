#include "draw/corrections.hpp"

namespace retick::detail {
namespace {

/// Quick enough to be over before the next wrong guess, and slow enough to read as motion.
constexpr float glide_seconds = 0.08f;

/// In any unit that a game is likely to use, less than this cannot be seen.
constexpr float negligible = 0.001f;

} // namespace

float Corrections::kept_per_tick() const {
    return max(1 - simulation_.world().dt / glide_seconds, 0.0f);
}

template <class Visit> void Corrections::each_place(Visit&& visit) const {
    const Store& store = simulation_.state().store;
    for (std::uint32_t kind = 0; kind < store.pools().size(); ++kind) {
        const Pool& pool = store.pools()[kind];
        for (std::uint32_t index = 0; pool.kind().draw != nullptr && index < pool.size(); ++index) {
            if (const Vec2* pos = smoothing_.anchor(kind, pool.at(index)))
                visit(store.ref(pool.slot(index)), Vec3::above(*pos));
            else if (const Vec3* place = smoothing_.space_anchor(kind, pool.at(index)))
                visit(store.ref(pool.slot(index)), *place);
        }
    }
}

void Corrections::before() {
    places_.assign(simulation_.state().store.slots().size(), {});
    each_place([&](Ref entity, Vec3 place) { places_[entity.slot] = {entity, place}; });
}

void Corrections::after() {
    each_place([&](Ref entity, Vec3 place) {
        if (entity.slot >= places_.size() || places_[entity.slot].entity != entity) return;
        const Vec3 before = places_[entity.slot].value;
        if (before == place) return;
        offsets_.resize(max(offsets_.size(), places_.size()));
        Entry& offset = offsets_[entity.slot];
        const Vec3 drawn = before + (offset.entity == entity ? offset.value : Vec3{});
        offset = {entity, smoothing_.is_jump(drawn - place) ? Vec3{} : drawn - place};
    });
}

void Corrections::fade() {
    const float kept = kept_per_tick();
    bool any = false;
    for (Entry& offset : offsets_) {
        offset.value = length(offset.value) > negligible ? offset.value * kept : Vec3{};
        any = any || offset.value != Vec3{};
    }
    if (!any) offsets_.clear();
}

} // namespace retick::detail
