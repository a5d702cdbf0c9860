#include "host/run.hpp"

#include "history/hash.hpp"
#include "history/trace.hpp"

namespace retick::detail {
namespace {

Plan plan_for(const GameDefinition& game, const Flags& flags, System& system) {
    const std::uint64_t seed = flags.seed.value_or(flags.automated() ? 0 : system.random_seed());
    Plan plan{
        .launch = {seed, flags.options}, .record = !flags.record.empty(), .check = flags.check};
    if (!flags.script.empty()) plan.script.add(system.read(flags.script), flags.script);
    if (!flags.replay.empty()) {
        const Bytes bytes = system.read(flags.replay);
        try {
            plan.replay.emplace(bytes, game);
        } catch (const Error& error) {
            throw Error(join(flags.replay, ": ", error.what()));
        }
    }
    return plan;
}

} // namespace

Run::Run(const GameDefinition& game, const Pack& pack, const Flags& flags, System& system)
    : flags_(flags), system_(system), session_(game, pack, plan_for(game, flags, system)) {
    // So that a bad path shows now, and not after the run.
    for (const std::string& path : {flags.record, flags.screenshot})
        if (!path.empty()) system.create(path);
    if (!flags.trace.empty()) trace_ = system.create(flags.trace);
    if (flags.stats) keep_stats();
    print_log();
}

void Run::keep_stats() {
    if (!stats_) stats_.emplace(session_.simulation(), system_);
}

bool Run::over() {
    if (session_.over()) return true;
    if (flags_.ticks) return session_.ticks() >= *flags_.ticks;
    return flags_.headless && !flags_.script.empty() && session_.script().finished();
}

void Run::tick() {
    try {
        session_.tick();
    } catch (...) {
        print_log(); // What a tick said before it failed is the likeliest clue.
        throw;
    }
    print_log();
    if (stats_) stats_->count_tick();
    if (trace_) trace_->write(trace_line(session_.simulation().state()) + '\n');
    if (after_tick) after_tick();
}

const DrawList& Run::picture() {
    session_.stage().record(picture_,
                            flags_.size.value_or(session_.simulation().game().settings.size), 1);
    return picture_;
}

void Run::keep_history() {
    if (!flags_.record.empty()) system_.write(flags_.record, session_.recording());
    if (trace_) trace_->commit();
}

void Run::finish() {
    const std::string summary = flags_.stats ? stats_->summary() : "";
    keep_history();
    if (flags_.stats) system_.print(summary);
    if (flags_.hash) system_.print("hash " + hash_text(hash_state(session_.simulation().state())));
    const auto& replay = session_.replay();
    if (replay && !replay->divergence().empty())
        throw Error(join(flags_.replay, ": ", replay->divergence()));
}

void Run::print_log() const {
    for (const std::string& line : session_.simulation().effects().log)
        system_.complain(join("tick ", session_.ticks(), ": ", line));
}

} // namespace retick::detail
