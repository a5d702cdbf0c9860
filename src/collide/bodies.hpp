// Keeps the broad phase in step with the `Body` fields of entities.
#pragma once

#include "collide/broad_phase.hpp"
#include "world/owners.hpp"

#include <string>

namespace retick::detail {

class Bodies {
public:
    /// Throws if a kind holds a body where it could not be found, as in a vector.
    explicit Bodies(const Store& store);

    const Store& store() const { return store_; }
    BroadPhase& broad_phase() { return broad_phase_; }
    const BroadPhase& broad_phase() const { return broad_phase_; }
    const Proxy& proxy(ProxyId id) const { return broad_phase_.proxy(id); }

    bool any_in(std::uint32_t kind) const { return !kinds_[kind].fields.empty(); }

    // These give `no_proxy` for the body of a removed entity.
    ProxyId proxy_of(Owners::Owner owner) const {
        const KindBodies& kind = kinds_[owner.place.kind()];
        std::size_t part = 0;
        while (kind.fields.at(part).offset != owner.offset) ++part;
        return kind.proxies[owner.place.index() * kind.fields.size() + part];
    }
    ProxyId proxy_of(BodyKey key) const;

    Body& body(BodyKey key) const;

    /// For the newest entity of its kind.
    void add(Place place);
    void remove(Place place);

    // These read bodies afresh, and throw on one that is NaN or out of range.
    void refresh(ProxyId id, const Body& body) {
        const Traits& known = broad_phase_.traits(id);
        const Traits traits = traits_of(body, known.listens);
        const Box box = Box::of(body);
        if (box == proxy(id).box && traits == known) return;
        if (!in_range(box)) refuse(proxy(id).key());
        broad_phase_.update(id, box, traits);
    }
    void refresh(Place place) {
        const KindBodies& kind = kinds_[place.kind()];
        const std::byte* entity = store_.entity(place).data;
        const ProxyId* id = kind.proxies.data() + place.index() * kind.fields.size();
        for (const BodyField& field : kind.fields) {
            if (*id == no_proxy) return;
            refresh(*id++, *reinterpret_cast<const Body*>(entity + field.offset));
        }
    }
    void refresh_all();

    /// Call just before the store compacts.
    void compact();

    /// Call after the store's contents were replaced.
    void match_store();

    static Traits traits_of(const Body& body, bool listens) {
        return {body.layer, body.trigger ? body.mask : 0, body.trigger, listens};
    }

    /// Whether a box is the right way out and within the world. False if any edge is NaN.
    static bool in_range(const Box& box) {
        return -world_limit <= box.low.x && box.low.x <= box.high.x && box.high.x <= world_limit &&
               -world_limit <= box.low.y && box.low.y <= box.high.y && box.high.y <= world_limit;
    }

    /// Throws the reason why a body, or the move it was asked to make, is not `in_range`.
    [[noreturn]] void refuse(BodyKey key, Vec2 offset = {}) const;

private:
    struct BodyField {
        std::size_t offset;
        std::string path; ///< Such as "Hero.mob.body".
    };

    struct KindBodies {
        std::vector<BodyField> fields;
        std::vector<ProxyId> proxies; ///< One for each field of each entity, in the pool's order.
        bool listens = false;
    };

    static void list_fields(const Type& type, std::size_t offset, const std::string& path,
                            std::vector<BodyField>& fields);
    ProxyId create_proxy(BodyKey key);

    const Store& store_;
    BroadPhase broad_phase_;
    std::vector<KindBodies> kinds_;
};

} // namespace retick::detail
