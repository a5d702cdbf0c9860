// Keeps the broad phase in step with the `Body` and `Body3` fields of entities.
#pragma once

#include "collide/broad_phase.hpp"
#include "world/owners.hpp"

#include <string>

namespace retick::detail {

class Bodies {
public:
    /// Throws if a kind holds a body where it could not be found, as in a vector.
    Bodies(const Store& store, const Owners& owners);

    const Store& store() const { return store_; }
    BroadPhase& broad_phase() { return broad_phase_; }
    const BroadPhase& broad_phase() const { return broad_phase_; }
    const Proxy& proxy(ProxyId id) const { return broad_phase_.proxy(id); }

    /// Whether a kind has bodies of either type.
    bool collides(std::uint32_t kind) const { return !kinds_[kind].fields.empty(); }

    /// Whether it has any `Body`.
    bool any_in(std::uint32_t kind) const { return collides(kind) && !kinds_[kind].spatial; }

    /// Whether this is a `Body3`.
    bool spatial(BodyKey key) const { return kinds_[store_.place(key.slot).kind()].spatial; }

    // These give `no_proxy` for the body of a removed entity.
    ProxyId proxy_of(const void* body) const {
        return body == updating_ ? updating_id_ : look_up(body);
    }
    ProxyId proxy_of(BodyKey key) const;

    template <class Vec> BodyIn<Vec>& body(BodyKey key) const {
        return *reinterpret_cast<BodyIn<Vec>*>(address(key));
    }

    /// Whatever updates can be carried, even before its own first move, so the order of spawning
    /// does not matter.
    template <class Vec> bool can_ride(BodyKey key) const {
        return store_.pools()[store_.place(key.slot).kind()].kind().update != nullptr &&
               !body<Vec>(key).platform;
    }

    /// For the newest entity of its kind.
    void add(Place place);
    void remove(Place place);

    // These read bodies afresh, and throw on one that is NaN or out of range.
    void refresh(ProxyId id, const Body& body);
    void refresh(ProxyId id, const Body3& body);
    void refresh(Place place);
    void refresh_all();

    /// Runs the `update` of a kind's first `count` entities, and refreshes each after its own.
    void update_each(std::uint32_t kind, std::uint32_t count, World& world);

    /// Call just before the store compacts.
    void compact();

    /// Call after the store's contents were replaced.
    void match_store();

    /// Throws the reason why a body, or the move it was asked to make, is NaN or out of range.
    template <class Vec> [[noreturn]] void refuse(BodyKey key, Vec offset = {}) const;

private:
    struct BodyField {
        std::size_t offset;
        std::string path; ///< Such as "Hero.mob.body".
        bool spatial;
    };

    struct KindBodies {
        std::vector<BodyField> fields;
        std::vector<ProxyId> proxies; ///< One for each field of each entity, in the pool's order.
        bool listens = false;
        bool spatial = false;
    };

    static void list_fields(const Type& type, std::size_t offset, const std::string& path,
                            std::vector<BodyField>& fields);
    ProxyId create_proxy(BodyKey key);
    template <class Vec> ProxyId create_proxy_in(BodyKey key);
    ProxyId look_up(const void* body) const;
    std::byte* address(BodyKey key) const;
    bool changed(ProxyId id, const Body& body, bool listens) const;
    bool changed(ProxyId id, const Body3& body, bool listens) const;
    template <class Vec> void refresh_in(ProxyId id, const BodyIn<Vec>& body);
    template <class Vec> void refresh_kind(std::uint32_t kind);
    template <class Vec> void update_kind(std::uint32_t kind, std::uint32_t count, World& world);

    const Store& store_;
    const Owners& owners_;
    BroadPhase broad_phase_;
    std::vector<KindBodies> kinds_;
    // The first body of the entity that is updating, which is nearly always the one that moves.
    const void* updating_ = nullptr;
    ProxyId updating_id_ = no_proxy;
};

} // namespace retick::detail
