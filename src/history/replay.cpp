#include "history/replay.hpp"

#include "assets/digest.hpp"
#include "assets/spelling.hpp"
#include "history/hash.hpp"
#include "world/options.hpp"

namespace retick::detail {
namespace {

constexpr std::string_view magic = "RTKPLAY\n";
constexpr std::uint64_t version = 1;
constexpr std::size_t max_ticks = 0x7fffffff; // Over a year at 60 a second.

std::uint32_t short_hash(const Simulation& simulation) {
    return static_cast<std::uint32_t>(hash_state(simulation.state()));
}

/// Checks the envelope, and returns what is in it.
BytesView contents_of(BytesView bytes) {
    if (!magic.starts_with(bytes.substr(0, magic.size()))) throw Error("it is not a Retick replay");
    ByteReader in(bytes);
    in.raw(magic.size());
    if (const std::uint64_t found = in.varint(); found != version)
        throw Error(join("it has format version ", found, ", and this build reads ", version,
                         ": use a newer one"));
    const BytesView contents = in.string();
    if (in.fixed<std::uint64_t>() != digest(contents) || in.left() != 0)
        throw Error("it is damaged (its checksum is wrong)");
    return contents;
}

} // namespace

void ReplayWriter::add(const TickInput& input) {
    for (std::size_t player = 0; player < input.size(); ++player) {
        const PlayerInput expected = continued(last_[player]);
        if (input[player] == expected) continue;
        changes_.varint(static_cast<std::uint64_t>(ticks_ - last_change_) * max_players + player);
        write_input(changes_, input[player], expected);
        last_change_ = ticks_;
    }
    last_ = input;
    ++ticks_;
}

void ReplayWriter::note_result(const Simulation& simulation) {
    if (ticks_ % simulation.game().settings.tick_rate == 0)
        hashes_.push_back(short_hash(simulation));
}

Bytes ReplayWriter::encode(const Simulation& simulation) const {
    const Settings& settings = simulation.game().settings;
    ByteWriter out;
    out.string(settings.title);
    out.varint(static_cast<std::uint64_t>(settings.tick_rate));
    out.fixed(simulation.pack().hash());
    out.fixed(simulation.launch().seed);
    out.varint(simulation.launch().options.size());
    for (const Option& option : simulation.launch().options) {
        out.string(option.name);
        out.string(option.value);
    }
    out.varint(settings.controls.controls().size());
    for (const Control& control : settings.controls.controls()) {
        out.string(control.name);
        out.varint(static_cast<std::uint64_t>(control.form));
        out.varint(control.channel);
    }
    out.varint(static_cast<std::uint64_t>(ticks_));
    out.string(changes_.bytes());
    out.varint(hashes_.size());
    for (const std::uint32_t hash : hashes_) out.fixed(hash);

    ByteWriter file;
    file.raw(magic);
    file.varint(version);
    file.string(out.bytes());
    file.fixed(digest(out.bytes()));
    return file.take();
}

ReplayReader::ReplayReader(BytesView bytes, const GameDefinition& game) {
    ByteReader in(contents_of(bytes));
    if (const std::string_view title = in.string(); title != game.settings.title)
        throw Error(join("it is a replay of ", quoted_text(title), ", not of ",
                         quoted_text(game.settings.title)));
    tick_rate_ = static_cast<int>(in.count(max_ticks));
    pack_hash_ = in.fixed<std::uint64_t>();
    launch_.seed = in.fixed<std::uint64_t>();
    for (std::size_t left = in.count(in.left()); left > 0; --left)
        launch_.options.push_back({std::string(in.string()), std::string(in.string())});
    const Settings settings = configured(game, launch_.options).settings;
    if (tick_rate_ != settings.tick_rate)
        throw Error(join("it was recorded at ", tick_rate_,
                         " ticks a second, and the game now runs at ", settings.tick_rate));
    read_controls(in, settings.controls);
    ticks_ = static_cast<std::int64_t>(in.count(max_ticks));
    changes_ = in.string();
    for (std::size_t left = in.count(in.left()); left > 0; --left)
        hashes_.push_back(in.fixed<std::uint32_t>());
    check_changes();
}

void ReplayReader::read_controls(ByteReader& in, const Bindings& bindings) {
    for (std::size_t left = in.count(PlayerInput::max_buttons + PlayerInput::max_axes); left > 0;
         --left) {
        const std::string_view name = in.string();
        const auto form =
            static_cast<ControlForm>(in.count(static_cast<std::size_t>(ControlForm::stick)));
        const bool button = form == ControlForm::button;
        const std::size_t width = form == ControlForm::stick ? 2 : 1;
        const std::size_t channel =
            in.count((button ? PlayerInput::max_buttons : PlayerInput::max_axes) - width);
        for (const Control& control : bindings.controls())
            for (std::size_t part = 0; control.name == name && control.form == form && part < width;
                 ++part)
                channels_.push_back({button, channel + part, control.channel + part});
    }
}

void ReplayReader::check_changes() const {
    auto ticks_left = static_cast<std::uint64_t>(ticks_);
    for (ByteReader in(changes_); in.left() != 0;) {
        const std::uint64_t gap = in.varint() / max_players;
        if (gap >= ticks_left) throw Error("it is damaged (it has input after its end)");
        ticks_left -= gap;
        read_input(in, {});
    }
}

TickInput ReplayReader::next() {
    for (PlayerInput& input : last_) input = continued(input);
    while (position_ < changes_.size()) {
        ByteReader in(BytesView(changes_).substr(position_));
        const std::uint64_t header = in.varint();
        if (last_change_ + static_cast<std::int64_t>(header / max_players) != tick_) break;
        PlayerInput& input = last_[header % max_players];
        input = read_input(in, input);
        last_change_ = tick_;
        position_ = changes_.size() - in.left();
    }
    ++tick_;
    TickInput input;
    std::ranges::transform(last_, input.begin(),
                           [this](const PlayerInput& one) { return remapped(one); });
    return input;
}

PlayerInput ReplayReader::remapped(const PlayerInput& recorded) const {
    PlayerInput input{.playing = recorded.playing,
                      .menu = recorded.menu,
                      .pointer = recorded.pointer,
                      .typed = recorded.typed};
    for (const Channel& channel : channels_) {
        if (!channel.button) {
            input.axes[channel.current] = recorded.axes[channel.recorded];
            continue;
        }
        const auto bit = [&](std::uint32_t bits) {
            return (bits >> channel.recorded & 1) << channel.current;
        };
        input.down |= bit(recorded.down);
        input.presses.pressed |= bit(recorded.presses.pressed);
        input.presses.released |= bit(recorded.presses.released);
    }
    return input;
}

void ReplayReader::note_result(const Simulation& simulation) {
    const auto second = static_cast<std::size_t>(tick_ / tick_rate_);
    if (tick_ % tick_rate_ != 0 || second > hashes_.size() || !divergence_.empty()) return;
    if (hashes_[second - 1] == short_hash(simulation)) return;
    divergence_ =
        join("the run differs from the recording from second ", second, " (by tick ", tick_,
             "): the game's ", simulation.pack().hash() == pack_hash_ ? "code has" : "assets have",
             " changed since, or it is not deterministic (try --check)");
}

} // namespace retick::detail
