#include "host/devices.hpp"

#include "world/sources.hpp"

#include <retick/error.hpp>
#include <retick/text.hpp>

namespace retick::detail {
namespace {

/// A trigger counts as down from here.
constexpr float press_point = 0.5f;
/// Taps faster than ticks are spread over the next ones, but a stall does not save up a burst.
constexpr int most_unseen_presses = 3;
constexpr std::size_t most_unseen_text = 65536;

std::int16_t quantized(float value) {
    return static_cast<std::int16_t>(round(clamp(value, -1, 1) * PlayerInput::full_tilt));
}

/// The dead zone is round, so that it never bends a direction towards an axis.
Vec2 without_dead_zone(Vec2 raw) {
    const float reach = length(raw);
    if (reach <= Devices::dead_zone) return {};
    return raw * (min((reach - Devices::dead_zone) / (1 - Devices::dead_zone), 1.0f) / reach);
}

} // namespace

void Devices::set(Source source, float amount, int seat) {
    if (seat < 0 || seat >= max_local_players)
        throw Error(join("there is no gamepad ", seat, " (they count from 0 to ",
                         max_local_players - 1, ")"));
    const std::size_t index = on_pad(source) ? static_cast<std::size_t>(seat) : 0;
    Seat& owner = seats_[index];
    owner.has_pad = owner.has_pad || on_pad(source);
    float& held = owner.amounts.at(source.code);
    std::uint8_t& unseen = owner.unseen_presses[source.code];
    if (!is_stick_axis(source) && held < press_point && amount >= press_point &&
        unseen < most_unseen_presses) {
        if (unseen++ == 0) unseen_.emplace_back(index, source);
    }
    if (source == Key::backspace && held < press_point && amount >= press_point) type("\b");
    held = amount == amount ? clamp(amount, -1, 1) : 0;
}

void Devices::point(Vec2 pos, bool inside) {
    pointer_.pos = pos + Vec2{}; // Turns -0 into 0, which a replay would not tell apart.
    pointer_.inside = inside;
}

void Devices::type(std::string_view text) {
    if (typed_.size() + text.size() <= most_unseen_text) typed_ += text;
    std::erase(typed_, '\0');
}

void Devices::release_all() {
    for (Seat& seat : seats_) seat.amounts = {};
}

void Devices::plug_in(std::uint32_t device) {
    const auto free = std::ranges::find_if(seats_, [](const Seat& seat) { return !seat.device; });
    if (free == seats_.end() || seat_of(device)) return;
    free->device = device;
    free->has_pad = true;
}

void Devices::unplug(std::uint32_t device) {
    const auto index = seat_of(device);
    if (!index) return;
    Seat& seat = seats_[static_cast<std::size_t>(*index)];
    seat.device.reset();
    seat.has_pad = false;
    std::fill(seat.amounts.begin() + Source::first_pad, seat.amounts.end(), 0.0f);
}

std::optional<int> Devices::seat_of(std::uint32_t device) const {
    for (std::size_t index = 0; index < seats_.size(); ++index)
        if (seats_[index].device == device) return static_cast<int>(index);
    return {};
}

const Devices::Seat* Devices::seat_for(std::size_t player, Source source) const {
    if (on_pad(source)) return &seats_[player];
    return player < bindings_.players() ? seats_.data() : nullptr;
}

float Devices::amount(std::size_t player, Source source) const {
    const Seat* seat = seat_for(player, source);
    if (seat == nullptr) return 0;
    if (is_stick_axis(source)) {
        const int offset = source.code - Source(Pad::left_x).code;
        const std::size_t x = Source(Pad::left_x).code + static_cast<std::size_t>(offset / 2 * 2);
        const Vec2 stick = without_dead_zone({seat->amounts[x], seat->amounts[x + 1]});
        return offset % 2 == 0 ? stick.x : stick.y;
    }
    const float held = seat->amounts[source.code];
    return seat->unseen_presses[source.code] != 0 && held < press_point ? 1 : held;
}

Vec2 Devices::tilt(std::size_t player, const Control& control) const {
    const int dimensions = control.form == ControlForm::stick ? 2 : 1;
    std::array<float, 2> total{};
    int keys = 0;
    int axes = 0;
    for (const Source source : bindings_.sources(player, control)) {
        if (source == Source{}) break;
        const bool analogue = is_stick_axis(source);
        const int turn = analogue ? axes++ : keys++;
        const auto dimension = static_cast<std::size_t>((analogue ? turn : turn / 2) % dimensions);
        total[dimension] += amount(player, source) * (analogue || turn % 2 == 1 ? 1.0f : -1.0f);
    }
    return {total[0], total[1]};
}

PlayerInput Devices::read_player(std::size_t player) {
    Seat& own = seats_[player];
    PlayerInput input{.playing = player == 0 || player < bindings_.players() || own.has_pad};
    if (!input.playing && own.buttons_down == 0) return input;
    for (const Control& control : bindings_.controls()) {
        if (control.form != ControlForm::button) {
            const Vec2 value = tilt(player, control);
            input.axes[control.channel] = quantized(value.x);
            if (control.form == ControlForm::stick)
                input.axes[control.channel + 1] = quantized(value.y);
            continue;
        }
        for (const Source source : bindings_.sources(player, control)) {
            if (source == Source{}) break;
            if (amount(player, source) < press_point) continue;
            input.down |= 1u << control.channel;
            if (seat_for(player, source)->unseen_presses[source.code] != 0)
                input.presses.pressed |= 1u << control.channel;
        }
    }
    input.presses.released = own.buttons_down & ~input.down;
    own.buttons_down = input.down;
    return input;
}

MenuPresses Devices::read_menu(Seat& seat) {
    // In the order of `MenuKey`.
    constexpr std::array<std::array<Source, 4>, 7> keys{
        {{Key::up, Key::w, Pad::up},
         {Key::down, Key::s, Pad::down},
         {Key::left, Key::a, Pad::left},
         {Key::right, Key::d, Pad::right},
         {Key::enter, Key::space, Key::keypad_enter, Pad::south},
         {Key::escape, Pad::east},
         {Mouse::left}}};
    const Vec2 stick{seat.amounts[Source(Pad::left_x).code],
                     seat.amounts[Source(Pad::left_y).code]};
    const std::array lean{-stick.y, stick.y, -stick.x, stick.x};
    unsigned presses = 0;
    unsigned leaning = 0;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const bool leant = (seat.leaning >> key & 1) != 0; // It must come well back to count again.
        if (key < lean.size() && lean[key] > (leant ? 0.3f : 0.6f)) leaning |= 1u << key;
        for (const Source source : keys[key])
            presses |= (seat.unseen_presses[source.code] != 0 ? 1u : 0u) << key;
    }
    presses |= leaning & ~unsigned{seat.leaning};
    seat.leaning = static_cast<MenuPresses>(leaning);
    return static_cast<MenuPresses>(presses);
}

TickInput Devices::take(bool with_menu) {
    TickInput input{};
    for (std::size_t player = 0; player < seats_.size(); ++player) {
        input[player] = read_player(player);
        if (with_menu) input[player].menu = read_menu(seats_[player]);
    }
    std::erase_if(unseen_, [&](const auto& press) {
        return --seats_[press.first].unseen_presses[press.second.code] == 0;
    });

    input[0].pointer = pointer_;
    pointer_.look = pointer_.wheel = {};

    std::size_t count = min(typed_.size(), input[0].typed.size());
    const std::size_t shortest = count - min<std::size_t>(count, 3);
    while (count > shortest && continues_character(typed_[count])) --count;
    typed_.copy(input[0].typed.data(), count);
    typed_.erase(0, count);
    return input;
}

} // namespace retick::detail
