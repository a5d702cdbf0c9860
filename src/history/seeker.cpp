#include "history/seeker.hpp"

namespace retick::detail {

Seeker::Seeker(Timeline& timeline, ReplayReader& reader, std::int64_t interval, std::size_t budget)
    : timeline_(timeline), reader_(reader), interval_(interval), budget_(budget),
      scout_reader_(reader) {
    note_tick();
}

void Seeker::mark(const Timeline& timeline, const ReplayReader& reader) {
    if (reader.tick() != next_mark()) return;
    const Frozen none{{}, std::make_shared<const Tables>()};
    const Frozen& earlier = marks_.empty() ? none : marks_.back().moment.state;
    Timeline::Moment moment = timeline.moment(earlier);
    std::size_t bytes = sizeof(Mark) + moment.state.bytes() + moment.past.bytes() +
                        moment.state.tables->bytes_beyond(*earlier.tables);
    for (const auto& [name, contents] : moment.changes) {
        const Files* before = marks_.empty() ? nullptr : &marks_.back().moment.changes;
        const bool shared =
            before != nullptr && before->contains(name) && before->find(name)->second == contents;
        bytes += sizeof(Files::value_type) + (contents && !shared ? contents->size() : 0);
    }
    marks_.push_back({std::move(moment), reader, bytes});
    bytes_ += bytes;

    while (bytes_ > budget_ && marks_.size() > 1) {
        std::vector<Mark> kept;
        bytes_ = 0;
        for (std::size_t index = 0; index < marks_.size(); index += 2) {
            bytes_ += marks_[index].bytes;
            kept.push_back(std::move(marks_[index]));
        }
        marks_ = std::move(kept);
        interval_ *= 2;
    }
}

void Seeker::step(Timeline& timeline, ReplayReader& reader) {
    timeline.run(reader.next());
    reader.note_result(timeline.simulation());
    timeline.vault().notices.clear();
    mark(timeline, reader);
}

std::int64_t Seeker::seek(std::int64_t tick) {
    tick = clamp(tick, std::int64_t{0}, reader_.length());
    const Mark& nearest = marks_[static_cast<std::size_t>(
        min<std::int64_t>(tick / interval_, std::ssize(marks_) - 1))];
    if (reader_.tick() > tick || reader_.tick() < nearest.reader.tick()) {
        timeline_.return_to(nearest.moment);
        reader_ = nearest.reader;
    }
    const std::int64_t ticks = tick - reader_.tick();
    while (reader_.tick() < tick) step(timeline_, reader_);
    return ticks;
}

bool Seeker::look_ahead() {
    if (scout_failed_ || next_mark() >= reader_.length()) return false;
    const Mark& last = marks_.back();
    try {
        if (!scout_) {
            const Simulation& simulation = timeline_.simulation();
            scout_.emplace(simulation.game(), simulation.pack(), reader_.start());
            scout_->budget = timeline_.budget;
        }
        if (scout_reader_.tick() < last.reader.tick()) {
            scout_->return_to(last.moment);
            scout_reader_ = last.reader;
        }
        step(*scout_, scout_reader_);
    } catch (const Error&) {
        scout_failed_ = true; // The viewer will meet the same error on getting there.
    }
    return true;
}

std::int64_t Seeker::ready() const { return min(next_mark(), reader_.length()); }

} // namespace retick::detail
