#include "world/input.hpp"
#include "world/sources.hpp"
#include "world/values.hpp"

#include <retick/detail/bindings.hpp>
#include <retick/error.hpp>
#include <retick/text.hpp>

namespace retick::detail {
namespace {

static_assert(offsetof(Button, sources) == 0 && offsetof(Axis, sources) == 0 &&
              offsetof(Stick, sources) == 0);

} // namespace

std::string_view binding_fault(const Control& control, const Sources& sources) {
    const auto tilted = std::ranges::count_if(sources, is_stick_axis);
    const auto pressed = std::ssize(sources) - std::ranges::count(sources, Source{}) - tilted;
    if (control.form == ControlForm::button)
        return tilted == 0 ? "" : "a stick needs an Axis or a Stick";
    if (control.form == ControlForm::axis)
        return pressed % 2 == 0 ? "" : "an Axis takes keys in pairs";
    return pressed % 4 == 0 && tilted % 2 == 0 ? ""
                                               : "a Stick takes keys in fours and axes in pairs";
}

// Out of line, so that a game's own source need not compile them.
Bindings::Bindings() = default;
Bindings::Bindings(const Bindings&) = default;
Bindings::Bindings(Bindings&&) noexcept = default;
Bindings& Bindings::operator=(const Bindings&) = default;
Bindings& Bindings::operator=(Bindings&&) noexcept = default;
Bindings::~Bindings() = default;

void Bindings::add_player(const void* controls, std::size_t size) {
    const auto* bytes = static_cast<const std::byte*>(controls);
    players_.emplace_back(bytes, bytes + size);
}

void Bindings::add_control(Control control) {
    std::size_t& used = control.form == ControlForm::button ? buttons_ : axes_;
    control.channel = used;
    used += control.form == ControlForm::stick ? 2 : 1;
    if (buttons_ > PlayerInput::max_buttons || axes_ > PlayerInput::max_axes)
        throw Error(join("a game has at most ", PlayerInput::max_buttons, " buttons and ",
                         PlayerInput::max_axes, " axes, and ", control.name, " is one too many"));
    for (std::size_t player = 0; player < players(); ++player)
        if (const auto fault = binding_fault(control, sources(player, control)); !fault.empty())
            throw Error(join("the control ", control.name, " is bound wrongly: ", fault));
    controls_.push_back(control);
}

std::span<const std::byte> Bindings::prototype(std::size_t player) const {
    if (players_.empty()) return {};
    return players_[player < players_.size() ? player : 0];
}

const Sources& Bindings::sources(std::size_t player, const Control& control) const {
    return view<Sources>(prototype(player).data() + control.offset);
}

void Bindings::rebind(std::size_t player, const Control& control, const Sources& sources) {
    std::memcpy(players_.at(player).data() + control.offset, &sources, sizeof sources);
}

} // namespace retick::detail
