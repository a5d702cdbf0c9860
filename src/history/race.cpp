#include "history/race.hpp"

#include "history/save.hpp"

namespace retick::detail {
namespace {

/// A ghost skips its pauses this many ticks at a time, so that a long one stalls no frame.
constexpr int most_ticks_at_once = 500;

constexpr std::int64_t seek_interval = 30;
constexpr std::size_t seek_budget = std::size_t{32} << 20;

int clock_of(const Timeline& timeline) { return timeline.simulation().state().globals.tick; }

} // namespace

Race::Ghost::Ghost(const Simulation& rival, BytesView replay)
    : reader(replay, rival.game()), timeline(rival.game(), rival.pack(), reader.start()),
      first_tick(clock_of(timeline)) {
    if (rival.game().settings.rewind.controls != nullptr)
        seeker.emplace(timeline, reader, seek_interval, seek_budget);
}

void Race::Ghost::keep_up(int elapsed) {
    const auto lead = [&] { return std::int64_t{clock_of(timeline)} - first_tick - elapsed; };
    for (int left = most_ticks_at_once; left > 0 && seeker && lead() > 0; --left)
        seeker->seek(reader.tick() - lead());
    for (int left = most_ticks_at_once; left > 0 && lead() < 0 && !reader.finished(); --left) {
        timeline.run(reader.next());
        timeline.vault().notices.clear();
        if (seeker) seeker->note_tick();
    }
}

Race::Race(const Timeline& timeline, Storage* storage) : timeline_(timeline), ghosts_({}, storage) {
    take_news();
}

void Race::after_step(const Step& step) {
    // A ghost stops short of the tick that reset its world, so that it stays where it ended.
    if (!name_.empty() && !timeline_.news().restarted) record(step);
    take_news();
    try {
        if (ghost_) ghost_->keep_up(clock_of(timeline_) - first_tick_);
    } catch (const Error& error) {
        ghosts_.refuse(name_, error.what());
        ghost_.reset();
    }
}

void Race::abandon() {
    name_.clear();
    ghost_.reset();
}

void Race::take_news() {
    const RaceNews& news = timeline_.news();
    if (news.keep_ghost && !name_.empty())
        ghosts_.write(name_, std::make_shared<const Bytes>(recording()));
    if (news.restarted) abandon();
    if (!news.race.empty()) begin(news.race);
}

void Race::begin(const std::string& name) {
    const Simulation& simulation = timeline_.simulation();
    abandon();
    try {
        start_ = {.launch = simulation.launch(),
                  .save = encode_save(simulation),
                  .files = timeline_.vault().changes};
    } catch (const Error& error) {
        return ghosts_.complain(name, join("there is no race, because ", error.what()));
    }
    name_ = name;
    first_tick_ = clock_of(timeline_);
    ticks_ = 0;
    changes_.clear();
    undoable_.clear();
    last_.reset();
    try {
        if (const auto replay = ghosts_.read(name))
            ghost_ = std::make_unique<Ghost>(simulation, *replay);
    } catch (const Error& error) {
        if (!ghosts_.refused(name)) ghosts_.refuse(name, error.what());
    }
}

void Race::record(const Step& step) {
    if (step.flow == Flow::back) {
        if (undoable_.empty()) return abandon(); // It has gone back past the start.
        ticks_ = undoable_.back();
        undoable_.pop_back();
        while (!changes_.empty() && changes_.back().tick >= ticks_) changes_.pop_back();
        last_.reset();
    }
    if (step.rewinds()) return;
    if (step.flow == Flow::undoable) undoable_.push_back(ticks_);
    for (std::size_t player = 0; player < step.input.size(); ++player)
        if (!last_ || step.input[player] != continued((*last_)[player]))
            changes_.push_back({ticks_, player, step.input[player]});
    last_ = step.input;
    ++ticks_;
}

Bytes Race::recording() const {
    const Simulation& simulation = timeline_.simulation();
    ReplayWriter writer(simulation.game().settings, simulation.pack(), start_);
    // A load ends a race, so all that a ghost can learn of a slot is that it exists.
    for (const auto& [name, contents] : timeline_.vault().known(start_.files))
        if (contents) writer.add_file(name, name.ends_with(slot_suffix) ? BytesView{} : *contents);
    Step step;
    auto change = changes_.begin();
    for (std::size_t tick = 0; tick < ticks_; ++tick) {
        for (PlayerInput& input : step.input) input = continued(input);
        for (; change != changes_.end() && change->tick == tick; ++change)
            step.input[change->player] = change->input;
        writer.add(step);
    }
    return writer.encode();
}

} // namespace retick::detail
