// Finds a kind's hooks, and refuses those that are nearly right, which would never be called.
#pragma once

#include <retick/detail/reflect.hpp>

#include <new>

namespace retick::detail {

template <class T>
concept HasStart = requires(T& entity, World& w) { entity.start(w); };
template <class T>
concept HasUpdate = requires(T& entity, World& w) { entity.update(w); };
template <class T>
concept HasOnTouch = requires(T& entity, World& w, const Touch& t) { entity.on_touch(w, t); };
template <class T>
concept HasOnLeave = requires(T& entity, World& w, const Touch& t) { entity.on_leave(w, t); };
template <class T>
concept HasOnLoad =
    requires(T& entity, World& w, const SavedEntity& old) { entity.on_load(w, old); };
template <class T>
concept HasDraw = requires(const T& entity, Canvas& c) { entity.draw(c); };

// A field may share a hook's name, as `Vec2 start` does; a function may not.
#define RETICK_HAS(name) (requires { &T::name; } && !requires(T& entity) { &entity.name; })
#define RETICK_HAS_ANY(a, b, c, d)                                                                 \
    (RETICK_HAS(a) || RETICK_HAS(b) || RETICK_HAS(c) || RETICK_HAS(d))

// Other engines' names for each hook, and the likely slips of the hand.
template <class T>
concept NearlyHasStart =
    RETICK_HAS_ANY(start, Start, on_start, onStart) || RETICK_HAS_ANY(strat, satrt, stat, OnStart);
template <class T>
concept NearlyHasUpdate = RETICK_HAS_ANY(update, Update, on_update, onUpdate) ||
                          RETICK_HAS_ANY(updat, udpate, upate, updte) ||
                          RETICK_HAS_ANY(upadte, updtae, updates, OnUpdate) ||
                          RETICK_HAS_ANY(tick, Tick, on_tick, FixedUpdate);
template <class T>
concept NearlyHasOnTouch = RETICK_HAS_ANY(on_touch, ontouch, onTouch, OnTouch) ||
                           RETICK_HAS_ANY(on_tuch, on_toch, on_touched, on_enter) ||
                           RETICK_HAS_ANY(on_collide, on_collision, onCollision, on_contact);
template <class T>
concept NearlyHasOnLeave = RETICK_HAS_ANY(on_leave, onleave, onLeave, OnLeave) ||
                           RETICK_HAS_ANY(on_leav, on_left, on_exit, onExit);
template <class T>
concept NearlyHasOnLoad = RETICK_HAS_ANY(on_load, onload, onLoad, OnLoad);
template <class T>
concept NearlyHasDraw =
    RETICK_HAS_ANY(draw, Draw, on_draw, onDraw) || RETICK_HAS_ANY(darw, drw, render, Render);

#undef RETICK_HAS_ANY
#undef RETICK_HAS

template <class T> constexpr void check_hooks() {
    if constexpr (!HasStart<T>)
        static_assert(!NearlyHasStart<T>, "Retick: write this hook as `void start(World& w)`.");
    if constexpr (!HasUpdate<T>)
        static_assert(!NearlyHasUpdate<T>, "Retick: write this hook as `void update(World& w)`.");
    if constexpr (!HasOnTouch<T>)
        static_assert(!NearlyHasOnTouch<T>,
                      "Retick: write this hook as `void on_touch(World& w, Touch t)`.");
    if constexpr (!HasOnLeave<T>)
        static_assert(!NearlyHasOnLeave<T>,
                      "Retick: write this hook as `void on_leave(World& w, Touch t)`.");
    if constexpr (!HasOnLoad<T>)
        static_assert(
            !NearlyHasOnLoad<T>,
            "Retick: write this hook as `void on_load(World& w, const SavedEntity& old)`.");
    if constexpr (!HasDraw<T>)
        static_assert(!NearlyHasDraw<T>,
                      "Retick: write this hook as `void draw(Canvas& c) const`.");
}

template <class T>
void update_page(const Pool& pool, std::uint32_t begin, std::uint32_t end, World& w) {
    T* entity = reinterpret_cast<T*>(pool.at(begin));
    std::uint32_t index = begin;
    // Nothing is removed in most ticks. For a hook that cannot remove, this loop is then bare.
    for (; index != end && !pool.any_removed(); ++index, ++entity) entity->update(w);
    for (; index != end; ++index, ++entity)
        if (!pool.removed(index)) entity->update(w);
}

template <class T> Kind describe_kind() {
    static_assert(alignof(T) <= block_alignment, "Retick: a kind aligns to at most 64 bytes.");
    check_hooks<T>();

    Kind kind{.type = &type_of<T>()};
    if constexpr (Plain<T>) kind.create = [](void* to) { new (to) T{}; };
    if constexpr (Plain<T> && !std::is_trivially_copyable_v<T>) {
        kind.copy = [](void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); };
        kind.assign = [](void* to, const void* from) {
            *static_cast<T*>(to) = *static_cast<const T*>(from);
        };
        kind.move_assign = [](void* to, void* from) {
            *static_cast<T*>(to) = std::move(*static_cast<T*>(from));
        };
        kind.destroy = [](void* entity) { static_cast<T*>(entity)->~T(); };
    }

    if constexpr (HasStart<T>)
        kind.start = [](void* entity, World& w) { static_cast<T*>(entity)->start(w); };
    if constexpr (HasUpdate<T>) {
        kind.update = [](void* entity, World& w) { static_cast<T*>(entity)->update(w); };
        kind.update_page = update_page<T>;
    }
    if constexpr (HasOnTouch<T>)
        kind.on_touch = [](void* entity, World& w, const Touch& t) {
            static_cast<T*>(entity)->on_touch(w, t);
        };
    if constexpr (HasOnLeave<T>)
        kind.on_leave = [](void* entity, World& w, const Touch& t) {
            static_cast<T*>(entity)->on_leave(w, t);
        };
    if constexpr (HasOnLoad<T>)
        kind.on_load = [](void* entity, World& w, const SavedEntity& old) {
            static_cast<T*>(entity)->on_load(w, old);
        };
    if constexpr (HasDraw<T>)
        kind.draw = [](const void* entity, Canvas& c) { static_cast<const T*>(entity)->draw(c); };
    if constexpr (requires(const T& root, Settings& settings) { root.configure(settings); })
        kind.configure = [](const void* root, Settings& settings) {
            static_cast<const T*>(root)->configure(settings);
        };
    if constexpr (requires { T::draw_radius; }) kind.draw_radius = T::draw_radius;
    return kind;
}

} // namespace retick::detail
