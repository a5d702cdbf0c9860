#include "world/options.hpp"

#include "assets/spelling.hpp"
#include "world/fill.hpp"
#include "world/values.hpp"

#include <retick/error.hpp>
#include <retick/text.hpp>

namespace retick::detail {
namespace {

std::string flag_name(const Field& field) {
    std::string name(field.name);
    std::ranges::replace(name, '_', '-');
    return name;
}

std::string format_value(const Field& field, const std::byte* value) {
    const Type& type = *field.type;
    switch (type.form) {
    case Form::boolean: return join(view<bool>(value));
    case Form::signed_integer: return join(static_cast<std::int64_t>(load_integer(type, value)));
    case Form::unsigned_integer: return join(load_integer(type, value));
    case Form::real: return join(load_real(type, value));
    case Form::string: return view<std::string>(value);
    default:
        throw Error(join("the option ", field.name, " must be a number, a bool or a std::string"));
    }
}

void parse_value(const Type& type, std::byte* value, const Option& option) {
    // What is not a number or a bool is text, to be taken or refused as such.
    const auto parsed = nlohmann::json::parse(option.value, nullptr, false);
    const bool plain = type.form != Form::string && (parsed.is_number() || parsed.is_boolean());
    Filler{}.fill(type, value, plain ? parsed : nlohmann::json(option.value), "--" + option.name);
}

} // namespace

std::vector<OptionInfo> list_options(const Kind& root) {
    const Field* group = find_field(*root.type, "options");
    if (group == nullptr) return {};
    Pool sample(root);
    root.create(sample.add(0));
    std::vector<OptionInfo> options;
    for (const Field& field : group->type->fields)
        options.push_back({flag_name(field), field.type->form,
                           format_value(field, sample.at(0) + group->offset + field.offset)});
    return options;
}

GameDefinition configured(const GameDefinition& game, std::span<const Option> options) {
    const Kind& root = game.kinds.front();
    if (root.configure == nullptr) return game;
    Pool sample(root);
    root.create(sample.add(0));
    apply_options(root, sample.at(0), options);
    Settings settings = game.settings;
    root.configure(sample.at(0), settings);
    return {settings, game.kinds};
}

void apply_options(const Kind& root, void* entity, std::span<const Option> options) {
    if (options.empty()) return;
    const std::vector<OptionInfo> known = list_options(root);
    for (const Option& option : options) {
        const auto found = std::ranges::find(known, option.name, &OptionInfo::name);
        if (found == known.end())
            throw Error(join("the game has no option ", quoted_text(option.name)));
        const Field& group = *find_field(*root.type, "options");
        const Field& field = group.type->fields[static_cast<std::size_t>(found - known.begin())];
        parse_value(*field.type, static_cast<std::byte*>(entity) + group.offset + field.offset,
                    option);
    }
}

} // namespace retick::detail
