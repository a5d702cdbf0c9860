#include "world/simulation.hpp"

#include "world/options.hpp"

namespace retick::detail {

Simulation::Simulation(const Game& game, const Pack& pack, Launch launch)
    : game_(game), pack_(pack), launch_(std::move(launch)), state_{Store(game.kinds), {}},
      world_(*this, state_.store, game.settings.tick_rate), players_(game.settings.controls),
      owners_(state_.store), bodies_(state_.store, owners_),
      touches_(state_.store, bodies_, state_.globals.overlaps), mover_(bodies_, touches_) {
    begin();
}

void Simulation::begin() {
    state_.globals = {.steps = state_.globals.steps, .random = {launch_.seed}};
    const Kind& root = game_.kinds.front();
    const Store::Added added = state_.store.add(0);
    root.create(added.memory);
    apply_options(root, added.memory, launch_.options);
    world_.start(added.ref);
    resetting_ = false;
}

void Simulation::tick(const TickInput& input) {
    effects_.clear();
    Globals& globals = state_.globals;
    ++globals.steps;
    const bool frozen = globals.frozen > 0;
    for (std::size_t player = 0; player < input.size(); ++player) {
        PlayerInput merged = input[player];
        merged.presses.pressed |= globals.waiting[player].pressed;
        merged.presses.released |= globals.waiting[player].released;
        globals.waiting[player] = frozen ? merged.presses : Presses{};
        players_.set(player, merged);
    }
    if (frozen) {
        --globals.frozen;
        return;
    }
    try {
        advance();
    } catch (const Error& error) {
        throw Error(join("tick ", globals.steps, ": ", error.what()));
    }
}

void Simulation::advance() {
    // From here the broad phase is a function of the state, so a restored world acts as a warm one.
    bodies_.refresh_all();
    touches_.begin_tick();

    sizes_.clear();
    for (const Pool& pool : state_.store.pools()) sizes_.push_back(pool.size());
    if (on_progress) on_progress(0);
    for (std::uint32_t kind = 0; kind < sizes_.size(); ++kind) {
        update(kind, sizes_[kind]);
        if (on_progress) on_progress(kind + 1);
    }

    touches_.deliver(world_);
    compact();
    ++state_.globals.tick;
    if (resetting_) reset();
}

void Simulation::update(std::uint32_t kind, std::uint32_t count) {
    const Pool& pool = state_.store.pools()[kind];
    if (pool.kind().update == nullptr) return;
    if (bodies_.any_in(kind)) return bodies_.update_each(kind, count, world_);
    for (std::uint32_t index = 0; index < count; index = pool.page_end(index))
        pool.kind().update_page(pool, index, min(pool.page_end(index), count), world_);
}

void Simulation::remove(std::uint32_t slot) {
    bodies_.remove(state_.store.place(slot));
    state_.store.remove(slot);
}

void Simulation::compact() {
    bodies_.compact();
    state_.store.compact();
}

void Simulation::reset() {
    for (std::uint32_t slot = 0; slot < state_.store.slots().size(); ++slot)
        if (state_.store.occupied(slot)) remove(slot);
    compact();
    state_.store.order_free_slots(); // Ties break on slots, so a rerun needs the same ones.
    begin();
}

void Simulation::restore(const State& snapshot) {
    if (!state_.store.same_kinds(snapshot.store))
        throw Error("the snapshot is empty, or is of another game");
    state_ = snapshot;
    bodies_.match_store();
    start_depth_ = 0;
    resetting_ = false;
}

} // namespace retick::detail
