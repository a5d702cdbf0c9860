#include "host/web/touch.hpp"

#include "world/sources.hpp"

namespace retick::detail {

void touch_control(Devices& devices, const Bindings& bindings, std::size_t index, Vec2 tilt) {
    const Control& control = bindings.controls()[index];
    const Sources& sources = bindings.sources(0, control);
    if (control.form == ControlForm::button) return devices.set(sources[0], tilt.x);
    const std::array parts{tilt.x, tilt.y};
    const bool analogue = is_stick_axis(sources[0]);
    const std::size_t needed = (control.form == ControlForm::stick ? 2 : 1) * (analogue ? 1 : 2);
    for (std::size_t turn = 0; const Source source : sources) {
        if (turn == needed || is_stick_axis(source) != analogue) continue;
        // Keys come in pairs, negative first.
        devices.set(source,
                    analogue ? parts[turn] : max(parts[turn / 2] * (turn % 2 == 0 ? -1 : 1), 0.0f));
        ++turn;
    }
}

} // namespace retick::detail
