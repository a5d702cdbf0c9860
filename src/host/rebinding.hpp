// Controls as a player thinks of them: one action for each button and each direction.
#pragma once

#include <retick/detail/bindings.hpp>

namespace retick::detail {

struct Action {
    std::string label;
    std::size_t player;
    Control control;
    std::size_t direction;
};

std::vector<Action> list_actions(const Bindings& bindings);

/// The keys and buttons that do it.
std::vector<Source> sources_of(const Bindings& bindings, const Action& action);

/// Puts `source` in the place of the action's first key, or of its first gamepad button. Any other
/// action that had it gets what this one gave up.
void rebind(Bindings& bindings, const Action& action, Source source);

} // namespace retick::detail
