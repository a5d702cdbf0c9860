#include "history/replay.hpp"

#include "history/hash.hpp"
#include "world/options.hpp"

namespace retick::detail {
namespace {

constexpr std::uint64_t max_ticks = 0x7fffffff; // Over a year at 60 a second.

/// What an event is. Those below these are a player's number, and that player's new input follows.
enum Code : std::uint8_t { flow_event = max_players, hash_event, file_event, code_count = 16 };

std::uint32_t short_hash(const Simulation& simulation) {
    return static_cast<std::uint32_t>(hash_state(simulation.state()));
}

} // namespace

ReplayWriter::ReplayWriter(const Settings& settings, const Pack& pack, const Start& start) {
    Heading{settings.title, settings.tick_rate, start.launch}.write(out_);
    out_.fixed(pack.hash());
    out_.string(start.save);
    out_.varint(start.resumed ? 1 : 0);
    out_.varint(settings.controls.controls().size());
    for (const Control& control : settings.controls.controls()) {
        out_.string(control.name);
        out_.varint(static_cast<std::uint64_t>(control.form));
        out_.varint(control.channel);
    }
    ticks_position_ = out_.bytes().size();
    out_.fixed(ticks_);
}

void ReplayWriter::begin_event(std::uint64_t code) {
    out_.varint(static_cast<std::uint64_t>(ticks_ - last_event_) * code_count + code);
    last_event_ = ticks_;
}

void ReplayWriter::add(const Step& step) {
    for (std::size_t player = 0; player < step.input.size(); ++player) {
        const PlayerInput expected = continued(last_.input[player]);
        if (step.input[player] == expected) continue;
        begin_event(player);
        write_input(out_, step.input[player], expected);
    }
    if (step.flow != last_.flow) {
        begin_event(flow_event);
        out_.varint(static_cast<std::uint64_t>(step.flow));
    }
    last_ = step;
    out_.overwrite(ticks_position_, ++ticks_);
}

void ReplayWriter::add_file(std::string_view name, BytesView contents) {
    begin_event(file_event);
    out_.string(name);
    out_.string(contents);
}

void ReplayWriter::note_result(const Simulation& simulation) {
    if (ticks_ % simulation.game().settings.tick_rate != 0) return;
    const std::uint32_t hash = short_hash(simulation);
    begin_event(hash_event);
    out_.fixed(hash);
}

ReplayReader::ReplayReader(BytesView bytes, const GameDefinition& game) {
    ByteReader in(unsealed(replay_file, bytes));
    const Heading heading = Heading::read(in);
    // Another game's options would only hide that it is another game.
    const Settings settings =
        configured(game, known_options(game, heading.launch.options)).settings;
    heading.expect(replay_file, settings);

    Replay replay;
    replay.start.launch = heading.launch;
    replay.pack_hash = in.fixed<std::uint64_t>();
    replay.start.save = in.string();
    replay.start.resumed = in.count(1) != 0;
    replay.read_controls(in, settings.controls);
    const auto ticks = in.fixed<std::uint64_t>();
    if (ticks > max_ticks)
        throw Error(join("it is longer than the limit of ", max_ticks, " ticks"));
    replay.ticks = static_cast<std::int64_t>(ticks);
    replay.read_events(in);
    replay_ = std::make_shared<const Replay>(std::move(replay));
}

void ReplayReader::Replay::read_controls(ByteReader& in, const Bindings& bindings) {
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
                channels.push_back({button, channel + part, control.channel + part});
    }
}

// Only the input is left among the events. The rest is set apart, to be found without reading on.
void ReplayReader::Replay::read_events(ByteReader& in) {
    ByteWriter kept;
    std::int64_t last_input = 0;
    for (std::int64_t tick = 0; in.left() != 0;) {
        const std::uint64_t header = in.varint();
        const std::uint64_t code = header % code_count;
        if (header / code_count > static_cast<std::uint64_t>(ticks - tick))
            throw Error("it is damaged (it goes on after its end)");
        tick += static_cast<std::int64_t>(header / code_count);
        if (code < max_players) {
            const BytesView rest = in.rest();
            read_input(in, {});
            kept.varint(static_cast<std::uint64_t>(tick - last_input) * max_players + code);
            kept.raw(rest.substr(0, rest.size() - in.left()));
            last_input = tick;
        } else if (code == flow_event) {
            const auto flow = static_cast<Flow>(in.count(static_cast<std::size_t>(Flow::still)));
            if (stretches.size() > 1 && stretches.back().first == tick)
                throw Error("it is damaged (time goes two ways on one tick)");
            stretches.push_back({tick, flow, stretches.back().depth_at(tick)});
        } else if (code == hash_event) {
            if (tick <= (hashes.empty() ? 0 : hashes.back().first))
                throw Error("it is damaged (a tick has two hashes)");
            hashes.emplace_back(tick, in.fixed<std::uint32_t>());
        } else if (code == file_event) {
            read_file_into(start.files, in);
        } else {
            throw Error("it is damaged (it has an unknown sort of event)");
        }
    }
    inputs = kept.take();

    std::int64_t least = stretches.back().depth_at(ticks);
    for (std::size_t left = stretches.size(); left > 0; --left) {
        Stretch& stretch = stretches[left - 1];
        stretch.least_later = least;
        least = min(least, stretch.depth);
    }
}

std::int64_t ReplayReader::Stretch::depth_at(std::int64_t tick) const {
    return depth + (tick - first) * (flow == Flow::undoable ? 1 : flow == Flow::back ? -1 : 0);
}

Step ReplayReader::next() {
    for (PlayerInput& input : last_) input = continued(input);
    const Bytes& inputs = replay_->inputs;
    while (position_ < inputs.size()) {
        ByteReader in(BytesView(inputs).substr(position_));
        const std::uint64_t header = in.varint();
        if (last_input_ + static_cast<std::int64_t>(header / max_players) != tick_) break;
        PlayerInput& input = last_[header % max_players];
        input = read_input(in, input);
        last_input_ = tick_;
        position_ = inputs.size() - in.left();
    }
    const std::vector<Stretch>& stretches = replay_->stretches;
    while (stretch_ + 1 < stretches.size() && stretches[stretch_ + 1].first <= tick_) ++stretch_;
    const Stretch& stretch = stretches[stretch_];
    ++tick_;

    // A replay knows its future, so it keeps just as much of the past as it will go back through.
    Step step{.flow = stretch.flow,
              .reach = static_cast<std::size_t>(
                  max(stretch.depth_at(tick_) - stretch.least_later, std::int64_t{0}))};
    std::ranges::transform(last_, step.input.begin(),
                           [this](const PlayerInput& one) { return remapped(one); });
    return step;
}

PlayerInput ReplayReader::remapped(const PlayerInput& recorded) const {
    PlayerInput input{.playing = recorded.playing,
                      .menu = recorded.menu,
                      .pointer = recorded.pointer,
                      .typed = recorded.typed};
    for (const Channel& channel : replay_->channels) {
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
    const auto& hashes = replay_->hashes;
    if (next_hash_ == hashes.size() || hashes[next_hash_].first != tick_) return;
    const std::uint32_t recorded = hashes[next_hash_++].second;
    if (!divergence_.empty() || recorded == short_hash(simulation)) return;
    divergence_ =
        join("the run differs from the recording from second ",
             tick_ / simulation.game().settings.tick_rate, " (by tick ", tick_, "): the game's ",
             simulation.pack().hash() == replay_->pack_hash ? "code has" : "assets have",
             " changed since, or it is not deterministic (try --check)");
}

} // namespace retick::detail
