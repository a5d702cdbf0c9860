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

    const RewindButton& rewind = settings.rewind;
    if (rewind.controls != nullptr && rewind.controls != settings.controls.id())
        throw Error("the rewind button is not one of the game's controls: add "
                    "`.controls = Controls{}` to the settings in RETICK_GAME");
    if (rewind.controls != nullptr && (!(rewind.seconds > 0) || rewind.megabytes < 1 ||
                                       rewind.megabytes > RewindButton::max_megabytes))
        throw Error(join("rewinding takes a time above 0 and from 1 to ",
                         RewindButton::max_megabytes, " megabytes, not ", rewind.seconds, " and ",
                         rewind.megabytes));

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
