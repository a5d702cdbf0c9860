#include "host/run.hpp"

#include "history/hash.hpp"
#include "history/save.hpp"
#include "history/trace.hpp"

namespace retick::detail {
namespace {

Start loaded_start(const GameDefinition& game, const Flags& flags, System& system) {
    Bytes bytes = system.read(flags.load);
    Start start = about_file(flags.load, [&] { return start_from(std::move(bytes), game); });
    start.save_path = flags.load;
    if (!flags.automated()) start.files.clear(); // The player has files of their own.

    const auto is_saved = [&](const Option& given) {
        return std::ranges::any_of(start.launch.options, [&](const Option& saved) {
            return saved.name == given.name && saved.value == given.value;
        });
    };
    if (flags.seed.value_or(start.launch.seed) != start.launch.seed ||
        !std::ranges::all_of(flags.options, is_saved))
        system.complain(join(flags.load, ": its own seed and options apply, not those given"));
    return start;
}

Plan plan_for(const GameDefinition& game, const Flags& flags, System& system) {
    // A run is recorded even when nobody asks, in case it crashes.
    Plan plan{.storage = flags.automated() ? nullptr : &system,
              .record = !flags.record.empty()  ? Recording::with_hashes
                        : flags.replay.empty() ? Recording::input
                                               : Recording::none,
              .check = flags.check};
    if (!flags.script.empty()) plan.script.add(system.read(flags.script), flags.script);
    if (!flags.replay.empty()) {
        const Bytes bytes = system.read(flags.replay);
        plan.replay = about_file(flags.replay, [&] { return ReplayReader(bytes, game); });
    } else if (!flags.load.empty()) {
        plan.start = loaded_start(game, flags, system);
    } else {
        plan.start.launch = {flags.seed.value_or(flags.automated() ? 0 : system.random_seed()),
                             flags.options};
    }
    return plan;
}

} // namespace

Run::Run(const GameDefinition& game, const Pack& pack, const Flags& flags, System& system)
    : flags_(flags), system_(system), session_(game, pack, plan_for(game, flags, system)) {
    // So that a bad path shows now, and not after the run.
    for (const std::string& path : {flags.record, flags.save, flags.screenshot})
        if (!path.empty()) system.create(path, Packing::plain);
    if (!flags.trace.empty()) trace_ = system.create(flags.trace, Packing::plain);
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

void Run::keep_trace() {
    if (trace_) trace_->commit();
}

void Run::finish() {
    const std::string summary = flags_.stats ? stats_->summary() : "";
    if (!flags_.record.empty())
        system_.write(flags_.record, session_.recording()->encode(), Packing::gzip);
    keep_trace();
    if (!flags_.save.empty()) system_.write(flags_.save, session_.save(flags_.save), Packing::gzip);
    if (flags_.stats) system_.print(summary);
    if (flags_.hash) system_.print("hash " + hash_text(hash_state(session_.simulation().state())));
    const auto& replay = session_.replay();
    if (replay && !replay->divergence().empty())
        throw Error(join(flags_.replay, ": ", replay->divergence()));
}

void Run::print_log() {
    for (const std::string& line : session_.simulation().effects().log)
        system_.complain(join("tick ", session_.ticks(), ": ", line));
    for (const Notice& notice : session_.take_notices()) {
        system_.complain(notice.text);
        if (notice.trouble) trouble_ = notice.text;
    }
}

} // namespace retick::detail
