#include "assets/pack.hpp"

#include <retick/game.hpp>
#include <retick/text.hpp>

namespace retick {

GameDefinition::GameDefinition(const Settings& fixed, std::span<const detail::Kind> listed)
    : settings(fixed), kinds(listed.begin(), listed.end()) {
    constexpr int max_tick_rate = 1000;
    if (settings.tick_rate < 1 || settings.tick_rate > max_tick_rate)
        throw Error(
            join("the tick rate must be from 1 to ", max_tick_rate, ", not ", settings.tick_rate));
    const Int2 size = settings.size;
    if (min(size.x, size.y) < 1 || max(size.x, size.y) > detail::Image::max_side)
        throw Error(join("the game's size must be from 1 to ", detail::Image::max_side,
                         " each way, not ", size.x, "x", size.y));

    // Traces and stored files know a kind by its name.
    const auto name = [](const detail::Kind& kind) {
        return detail::type_name(kind.type->signature);
    };
    for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
        if (kind->create == nullptr) throw Error("each kind in RETICK_GAME must be a struct");
        if (std::ranges::find(kinds.begin(), kind, name(*kind), name) != kind)
            throw Error(join("two kinds in RETICK_GAME are named ", name(*kind)));
    }
}

} // namespace retick
