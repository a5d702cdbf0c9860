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

void check_sources(const Control& control, const Sources& sources) {
    const auto tilted = std::ranges::count_if(sources, is_stick_axis);
    const auto pressed = std::ssize(sources) - std::ranges::count(sources, Source{}) - tilted;
    const auto expect = [&](bool holds, std::string_view rule) {
        if (!holds) throw Error(join("the control ", control.name, " is bound wrongly: ", rule));
    };
    switch (control.form) {
    case ControlForm::button: expect(tilted == 0, "a stick needs an Axis or a Stick"); break;
    case ControlForm::axis: expect(pressed % 2 == 0, "an Axis takes keys in pairs"); break;
    case ControlForm::stick:
        expect(pressed % 4 == 0 && tilted % 2 == 0,
               "a Stick takes keys in fours and axes in pairs");
    }
}

} // namespace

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
        check_sources(control, sources(player, control));
    controls_.push_back(control);
}

std::span<const std::byte> Bindings::prototype(std::size_t player) const {
    if (players_.empty()) return {};
    return players_[player < players_.size() ? player : 0];
}

const Sources& Bindings::sources(std::size_t player, const Control& control) const {
    return view<Sources>(prototype(player).data() + control.offset);
}

} // namespace retick::detail
