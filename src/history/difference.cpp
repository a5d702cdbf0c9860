#include "history/difference.hpp"

#include <retick/text.hpp>

namespace retick::detail {
namespace {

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

std::string first_difference(const Json& first, const Json& second) {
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

} // namespace retick::detail
