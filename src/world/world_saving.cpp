// What a tick can ask of saves, lasting data and ghosts.
#include "history/save.hpp"
#include "history/vault.hpp"

namespace retick {

using detail::stored_name;
using Write = detail::Requests::Write;

void World::save(std::string_view slot) {
    simulation_.requests_.writes.push_back(
        {stored_name(slot, detail::slot_suffix), Write::Of::world});
}

void World::load(std::string_view slot) {
    simulation_.requests_.load = stored_name(slot, detail::slot_suffix);
}

bool World::has_save(std::string_view slot) const {
    const std::string file = stored_name(slot, detail::slot_suffix);
    return simulation_.vault_ != nullptr && simulation_.vault_->has(file);
}

void World::erase_save(std::string_view slot) {
    simulation_.requests_.writes.push_back(
        {stored_name(slot, detail::slot_suffix), Write::Of::nothing});
}

void World::remember_value(std::string_view name, const detail::Type& type, const void* value) {
    std::string file = stored_name(name, detail::data_suffix);
    try {
        detail::Bytes bytes = encode_data(type, static_cast<const std::byte*>(value), simulation_);
        simulation_.requests_.writes.push_back(
            {std::move(file), Write::Of::bytes, std::move(bytes)});
    } catch (const Error& error) {
        throw Error(join("cannot remember \"", name, "\": ", error.what()));
    }
}

bool World::recall_value(std::string_view name, const detail::Type& type, void* value) const {
    const std::string file = stored_name(name, detail::data_suffix);
    const auto read = [&](detail::BytesView bytes) {
        return load_data(bytes, type, static_cast<std::byte*>(value), simulation_);
    };
    const std::vector<Write>& writes = simulation_.requests_.writes;
    if (const auto last = std::ranges::find(writes.rbegin(), writes.rend(), file, &Write::name);
        last != writes.rend()) {
        if (last->contents == Write::Of::bytes) read(last->bytes);
        return last->contents == Write::Of::bytes;
    }

    detail::Vault* vault = simulation_.vault_;
    const auto bytes = vault != nullptr ? vault->read(file) : nullptr;
    if (!bytes) return false;
    try {
        vault->remark(file, read(*bytes));
        return true;
    } catch (const Error& error) {
        if (!vault->refused(file))
            vault->refuse(file, error.what()); // A game may ask on each tick.
        return false;
    }
}

void World::forget(std::string_view name) {
    simulation_.requests_.writes.push_back(
        {stored_name(name, detail::data_suffix), Write::Of::nothing});
}

void World::race(std::string_view ghost) {
    simulation_.requests_.news.race = stored_name(ghost, detail::ghost_suffix);
}

void World::keep_ghost() { simulation_.requests_.news.keep_ghost = true; }

bool World::rewinding() const { return simulation_.effects_.rewinding; }

} // namespace retick
