#include "host/rebinding.hpp"

#include "world/sources.hpp"

#include <retick/text.hpp>

namespace retick::detail {
namespace {

std::size_t directions_of(const Control& control) {
    return control.form == ControlForm::button ? 1 : control.form == ControlForm::axis ? 2 : 4;
}

/// Where in its control's sources an action's keys and buttons are.
std::vector<std::size_t> places_of(const Sources& sources, const Action& action) {
    std::vector<std::size_t> places;
    std::size_t turn = 0;
    for (std::size_t index = 0; index < sources.size() && sources[index] != Source{}; ++index)
        if (!is_stick_axis(sources[index]) &&
            turn++ % directions_of(action.control) == action.direction)
            places.push_back(index);
    return places;
}

} // namespace

std::vector<Action> list_actions(const Bindings& bindings) {
    constexpr std::array<std::array<std::string_view, 4>, 3> endings{
        {{""}, {" -", " +"}, {" left", " right", " up", " down"}}};
    std::vector<Action> actions;
    for (std::size_t player = 0; player < bindings.players(); ++player) {
        for (const Control& control : bindings.controls()) {
            std::string name(control.name);
            std::ranges::replace(name, '_', ' ');
            if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
            if (bindings.players() > 1) name = join("P", player + 1, " ", name);
            for (std::size_t direction = 0; direction < directions_of(control); ++direction)
                actions.push_back(
                    {join(name, endings.at(static_cast<std::size_t>(control.form)).at(direction)),
                     player, control, direction});
        }
    }
    return actions;
}

std::vector<Source> sources_of(const Bindings& bindings, const Action& action) {
    const Sources& sources = bindings.sources(action.player, action.control);
    std::vector<Source> found;
    for (const std::size_t place : places_of(sources, action))
        if (sources[place] != unbound) found.push_back(sources[place]);
    return found;
}

void rebind(Bindings& bindings, const Action& action, Source source) {
    Sources sources = bindings.sources(action.player, action.control);
    const auto places = places_of(sources, action);
    auto place =
        std::ranges::find_if(places, [&](std::size_t at) { return sources[at] == source; });
    if (place != places.end()) return;
    place = std::ranges::find_if(places, [&](std::size_t at) {
        return sources[at] == unbound || on_pad(sources[at]) == on_pad(source);
    });

    const auto used =
        static_cast<std::size_t>(std::ranges::find(sources, Source{}) - sources.begin());
    const std::size_t index = place != places.end() ? *place : used + action.direction;
    if (place == places.end()) { // Directions come in whole sets.
        if (used + directions_of(action.control) > sources.size()) return;
        std::fill_n(sources.begin() + used, directions_of(action.control), unbound);
        bindings.rebind(action.player, action.control, sources);
    }

    const Source given_up = sources[index];
    for (std::size_t player = 0; player < bindings.players(); ++player) {
        if (on_pad(source) && player != action.player) continue; // Each has a gamepad of their own.
        for (const Control& control : bindings.controls()) {
            Sources changed = bindings.sources(player, control);
            std::ranges::replace(changed, source, given_up);
            if (player == action.player && control.name == action.control.name)
                changed[index] = source;
            bindings.rebind(player, control, changed);
        }
    }
}

} // namespace retick::detail
