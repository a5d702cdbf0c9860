#include "history/trace.hpp"

#include "history/hash.hpp"
#include "world/values.hpp"

#include <retick/text.hpp>

#include <nlohmann/json.hpp>

namespace retick::detail {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json ref_json(Ref ref) { return std::uint64_t{ref.generation} << 32 | ref.slot; }

Json number_json(const StoredType& stored, ByteReader& in) {
    const Type type{.form = stored.form, .size = stored.size, .id = nullptr};
    const auto* value = reinterpret_cast<const std::byte*>(in.raw(type.size).data());
    if (type.form == Form::boolean) return load_integer(type, value) != 0;
    if (type.form == Form::unsigned_integer) return load_integer(type, value);
    if (type.form == Form::signed_integer)
        return static_cast<std::int64_t>(load_integer(type, value));
    const double number = load_real(type, value);
    if (number - number != 0) return join(number); // JSON has no NaN or infinity.
    if (type.size != sizeof(float) || number == 0) return number;
    return Json::parse(join(load<float>(value))); // 0.1, and not 0.10000000149011612.
}

/// It goes by the stored types alone, so a save needs no game to be shown.
class Describer {
public:
    Describer(const Layout& layout, const Frozen& frozen) : layout_(layout), frozen_(frozen) {}

    Json world() const {
        ByteReader in(frozen_.sections[Frozen::globals]);
        return value(in, layout_.globals, 0);
    }

    Json entities() const {
        const std::vector<std::uint32_t> generations = frozen_.numbers(Frozen::generations);
        Json all = Json::array();
        for (std::size_t kind = 0; kind < layout_.kinds.size(); ++kind) {
            const auto& [name, type] = layout_.kinds[kind];
            ByteReader in(frozen_.sections[Frozen::slots_of(kind) + 1]);
            for (const std::uint32_t slot : frozen_.numbers(Frozen::slots_of(kind))) {
                if (slot >= generations.size()) throw Error("it is damaged (a slot is missing)");
                Json entity{{"kind", name}, {"ref", ref_json({slot, generations[slot]})}};
                if (layout_.schema[type].fields.empty()) layout_.schema.skip(in, type);
                for (const StoredField& field : layout_.schema[type].fields) {
                    const bool taken = field.name == "kind" || field.name == "ref";
                    entity[join(field.name, taken ? "_" : "")] = value(in, field.type, 1);
                }
                if ((generations[slot] & 1) != 0) all.push_back(std::move(entity));
            }
        }
        return all;
    }

private:
    Json value(ByteReader& in, TypeIndex index, int depth) const {
        check_nesting(depth);
        const StoredType& type = layout_.schema[index];
        if (is_number(type.form)) return number_json(type, in);
        switch (type.form) {
        case Form::string: return in.string();
        case Form::asset: return frozen_.tables->asset_name(in.fixed<std::uint32_t>());
        case Form::ref: return ref_json(in.fixed<Ref>());
        case Form::tiles: {
            const TileGrid& grid = frozen_.tables->grid(in.fixed<std::uint32_t>());
            return {{"size", {grid.size().x, grid.size().y}}, {"hash", hash_text(grid.hash())}};
        }
        case Form::record: {
            Json record = Json::object();
            if (type.hollow()) in.raw(1);
            for (const StoredField& field : type.fields)
                record[std::string(field.name)] = value(in, field.type, depth + 1);
            return record;
        }
        default: break;
        }
        Json items = Json::array();
        for (std::size_t left = layout_.schema.read_count(in, type); left > 0; --left)
            items.push_back(value(in, type.element, depth + 1));
        if (type.form != Form::optional) return items;
        return items.empty() ? Json() : std::move(items.front());
    }

    const Layout& layout_;
    const Frozen& frozen_;
};

Json parse_line(std::string_view line) {
    const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        check_nesting(depth - 3); // An entity lies that deep in its line.
        return true;
    };
    Json json = Json::parse(line, shallow, false);
    if (!json.is_object() || !json.contains("tick") || !json["tick"].is_number_integer() ||
        !json.contains("entities") || !json["entities"].is_array() ||
        !std::ranges::all_of(json["entities"], [](const Json& entity) {
            return entity.contains("kind") && entity["kind"].is_string() && entity.contains("ref");
        }))
        throw Error("it is not a line of a trace");
    return json;
}

std::string brief(const Json& json) {
    constexpr std::size_t longest = 80;
    const std::string text = text_of(json);
    return text.size() <= longest ? text : text.substr(0, longest) + "...";
}

/// The way from two values to where they differ, and how. Empty if they are equal.
std::string difference(const Json& a, const Json& b) {
    if (a.is_array() && b.is_array()) {
        if (a.size() != b.size()) return join(" has ", a.size(), " elements, then ", b.size());
        for (std::size_t index = 0; index < a.size(); ++index)
            if (auto found = difference(a[index], b[index]); !found.empty())
                return join("[", index, "]", found);
        return {};
    }
    if (a.is_object() && b.is_object()) {
        for (const auto& [key, item] : a.items()) {
            const auto other = b.find(key);
            if (other == b.end()) return join(".", key, " is only in the first");
            if (auto found = difference(item, *other); !found.empty()) return join(".", key, found);
        }
        for (const auto& [key, item] : b.items())
            if (!a.contains(key)) return join(".", key, " is only in the second");
        return {};
    }
    const bool same = a == b && (!a.is_number_float() || !b.is_number_float() ||
                                 std::signbit(a.get<double>()) == std::signbit(b.get<double>()));
    return same ? "" : join(" is ", brief(a), ", then ", brief(b));
}

std::string entities_difference(const Json& a, const Json& b) {
    // By kind, so that two builds which list their kinds in different orders still compare.
    std::vector<std::string_view> order;
    std::map<std::string_view, std::array<std::vector<const Json*>, 2>> kinds;
    for (const std::size_t side : {0, 1}) {
        for (const Json& entity : side == 0 ? a : b) {
            const auto [kind, fresh] =
                kinds.try_emplace(entity["kind"].get_ref<const std::string&>());
            if (fresh) order.push_back(kind->first);
            kind->second[side].push_back(&entity);
        }
    }
    for (const std::string_view kind : order)
        if (const auto& [first, second] = kinds[kind]; first.size() != second.size())
            return join("the number of ", kind, " entities is ", first.size(), ", then ",
                        second.size());
    for (const std::string_view kind : order) {
        const auto& [first, second] = kinds[kind];
        for (std::size_t index = 0; index < first.size(); ++index)
            if (const auto found = difference(*first[index], *second[index]); !found.empty())
                return join(kind, found, " (ref ", brief((*first[index])["ref"]), ")");
    }
    return {};
}

} // namespace

std::string trace_line(const State& state) {
    return text_of({{"tick", state.globals.steps},
                    {"hash", hash_text(hash_state(state))},
                    {"entities", Describer(Layout::of(state.store), freeze(state)).entities()}});
}

std::string full_line(const Layout& layout, const Frozen& frozen) {
    const Describer describer(layout, frozen);
    Json world = describer.world();
    if (!world.contains("steps")) throw Error("it is damaged (it has no clock)");
    Json tick = std::move(world["steps"]);
    world.erase("steps");
    world["slots"] = frozen.numbers(Frozen::generations);
    world["free_slots"] = frozen.numbers(Frozen::free_slots);
    return text_of({{"tick", std::move(tick)},
                    {"world", std::move(world)},
                    {"entities", describer.entities()}});
}

std::string first_difference(std::string_view a, std::string_view b) {
    const Json first = parse_line(a);
    const Json second = parse_line(b);
    if (auto found = entities_difference(first["entities"], second["entities"]); !found.empty())
        return found;
    if (first.contains("world") && second.contains("world"))
        if (const auto found = difference(first["world"], second["world"]); !found.empty())
            return "World" + found;
    if (first.contains("hash") && second.contains("hash") && first["hash"] != second["hash"])
        return "the entities agree, but not the hash: the clock, the random numbers, the music or "
               "the handles to come differ (saves of this tick would show which)";
    return {};
}

std::string first_difference(const State& a, const State& b) {
    const Layout layout = Layout::of(a.store);
    return first_difference(full_line(layout, freeze(a)), full_line(layout, freeze(b)));
}

std::int64_t tick_of(std::string_view line) { return parse_line(line)["tick"]; }

} // namespace retick::detail
