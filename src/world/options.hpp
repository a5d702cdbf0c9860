// A game's own options: the fields of its root's `options` struct.
#pragma once

#include <retick/game.hpp>

namespace retick::detail {

struct OptionInfo {
    std::string name; ///< The field's, with dashes for underscores.
    Form form;
    std::string fallback; ///< Its default value.
};

/// Throws if an option is not a number, a bool or a string.
std::vector<OptionInfo> list_options(const Kind& root);

/// The game with the settings that its root chooses for these options.
GameDefinition configured(const GameDefinition& game, std::span<const Option> options);

/// Throws if a name is unknown or a value does not fit its field.
void apply_options(const Kind& root, void* entity, std::span<const Option> options);

} // namespace retick::detail
