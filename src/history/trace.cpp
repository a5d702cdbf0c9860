#include "history/trace.hpp"

#include "history/hash.hpp"
#include "world/values.hpp"

#include <retick/detail/reflect.hpp>
#include <retick/text.hpp>

#include <nlohmann/json.hpp>

namespace retick::detail {
namespace {

using Json = nlohmann::ordered_json;

Json real_json(const Type& type, const std::byte* value) {
    const double number = load_real(type, value);
    if (number - number != 0) return join(number); // JSON has no NaN or infinity.
    if (type.size != sizeof(float) || number == 0) return number;
    return Json::parse(join(view<float>(value))); // 0.1, and not 0.10000000149011612.
}

Json ref_json(Ref ref) { return std::uint64_t{ref.generation} << 32 | ref.slot; }

Json value_json(const Type& type, const std::byte* value) {
    switch (type.form) {
    case Form::boolean: return view<bool>(value);
    case Form::signed_integer: return static_cast<std::int64_t>(load_integer(type, value));
    case Form::unsigned_integer: return load_integer(type, value);
    case Form::real: return real_json(type, value);
    case Form::string: return view<std::string>(value);
    case Form::asset: return view<Asset>(value).name();
    case Form::ref: return ref_json(view<Ref>(value));
    case Form::tiles: {
        const auto& grid = view<TileGrid>(value);
        return {{"size", {grid.size().x, grid.size().y}}, {"hash", hash_text(grid.hash())}};
    }
    case Form::record: {
        Json record = Json::object();
        for (const Field& field : type.fields)
            record[std::string(field.name)] = value_json(*field.type, value + field.offset);
        return record;
    }
    default: break;
    }
    Json items = Json::array();
    each_item(type, value,
              [&](const std::byte* item) { items.push_back(value_json(type.element(), item)); });
    if (type.form != Form::optional) return items;
    return items.empty() ? Json() : items.front();
}

Json entities_json(const Store& store) {
    Json entities = Json::array();
    for (const Pool& pool : store.pools()) {
        const Type& type = *pool.kind().type;
        for (std::uint32_t index = 0; index < pool.size(); ++index) {
            if (pool.removed(index)) continue;
            Json entity{{"kind", type_name(type.signature)},
                        {"ref", ref_json(store.ref(pool.slot(index)))}};
            for (const Field& field : type.fields) {
                const bool taken = field.name == "kind" || field.name == "ref";
                entity[join(field.name, taken ? "_" : "")] =
                    value_json(*field.type, pool.at(index) + field.offset);
            }
            entities.push_back(std::move(entity));
        }
    }
    return entities;
}

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Empty if they are equal.
std::string difference(const std::string& path, const Json& a, const Json& b) {
    if (text_of(a) == text_of(b)) return {}; // As text, which tells 0 from -0.
    if (a.is_array() && b.is_array() && a.size() != b.size())
        return join(path, " has ", a.size(), " elements, then ", b.size());
    if (a.is_structured() && a.type() == b.type()) {
        auto other = b.begin();
        for (const auto& [key, item] : a.items()) {
            const std::string step = a.is_array() ? join("[", key, "]") : join(".", key);
            if (auto found = difference(path + step, item, *other++); !found.empty()) return found;
        }
    }
    return join(path, " is ", text_of(a), ", then ", text_of(b));
}

} // namespace

std::string trace_line(const State& state) {
    return text_of({{"tick", state.globals.steps},
                    {"hash", hash_text(hash_state(state))},
                    {"entities", entities_json(state.store)}});
}

std::string first_difference(const State& a, const State& b) {
    for (std::size_t kind = 0; kind < a.store.pools().size(); ++kind) {
        const Pool& pool = a.store.pools()[kind];
        const std::uint32_t other = b.store.pools()[kind].living();
        if (pool.living() != other)
            return join("the number of ", type_name(pool.kind().type->signature), " entities is ",
                        pool.living(), ", then ", other);
    }
    const Json first = entities_json(a.store);
    const Json second = entities_json(b.store);
    for (std::size_t index = 0; index < first.size(); ++index) {
        const Json& entity = first[index];
        const auto found = difference(entity["kind"].get<std::string>(), entity, second[index]);
        if (!found.empty()) return join(found, " (ref ", text_of(entity["ref"]), ")");
    }
    const auto globals = [](const State& state) {
        return value_json(type_of<Globals>(), reinterpret_cast<const std::byte*>(&state.globals));
    };
    const auto found = difference("World", globals(a), globals(b));
    return found.empty() ? "a different number of entities was spawned and removed" : found;
}

} // namespace retick::detail
