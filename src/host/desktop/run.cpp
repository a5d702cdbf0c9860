#include "host/desktop/run.hpp"

#include "history/hash.hpp"
#include "history/trace.hpp"
#include "host/desktop/codecs.hpp"

#include <iostream>
#include <random>

namespace retick::detail {
namespace {

Plan plan_for(const GameDefinition& game, const Flags& flags) {
    const std::uint64_t seed = flags.seed.value_or(flags.automated() ? 0 : std::random_device{}());
    Plan plan{
        .launch = {seed, flags.options}, .record = !flags.record.empty(), .check = flags.check};
    if (!flags.script.empty()) plan.script.add(read_file(flags.script), flags.script);
    if (!flags.replay.empty()) {
        const Bytes bytes = read_file(flags.replay);
        try {
            plan.replay.emplace(bytes, game);
        } catch (const Error& error) {
            throw Error(join(flags.replay, ": ", error.what()));
        }
    }
    return plan;
}

} // namespace

Run::Run(const GameDefinition& game, const Pack& pack, const Flags& flags)
    : flags_(flags), session_(game, pack, plan_for(game, flags)),
      picture_size_(flags.size.value_or(session_.simulation().game().settings.size)) {
    for (const std::string& path : {flags.record, flags.screenshot})
        if (!path.empty())
            const NewFile trial(path); // So that a bad path shows now, and not after the run.
    if (!flags.trace.empty()) trace_.emplace(flags.trace);
    if (!flags.gif.empty()) {
        gif_.emplace(flags.gif, picture_size_);
        paint();
        gif_->add(pixels_, 0);
    }
    if (flags.stats) stats_.emplace(session_.simulation());
    print_log();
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
    if (gif_ && gif_->wants(seconds())) {
        paint();
        gif_->add(pixels_, seconds());
    }
}

void Run::keep_history() {
    if (!flags_.record.empty()) write_file(flags_.record, session_.recording());
    if (trace_) trace_->commit();
    if (gif_) gif_->commit(seconds());
}

void Run::finish() {
    const std::string summary = flags_.stats ? stats_->summary() + '\n' : "";
    keep_history();
    if (!flags_.screenshot.empty()) {
        paint();
        write_file(flags_.screenshot, encode_png({pixels_.data(), picture_size_}));
    }
    std::cout << summary;
    if (flags_.hash)
        std::cout << "hash " << hash_text(hash_state(session_.simulation().state())) << '\n';
    const auto& replay = session_.replay();
    if (replay && !replay->divergence().empty())
        throw Error(join(flags_.replay, ": ", replay->divergence()));
}

double Run::seconds() const {
    return static_cast<double>(session_.ticks()) / session_.simulation().game().settings.tick_rate;
}

void Run::print_log() const {
    for (const std::string& line : session_.simulation().effects().log)
        std::cerr << join("tick ", session_.ticks(), ": ", line, '\n');
}

void Run::paint() {
    if (!renderer_) renderer_.emplace();
    session_.stage().record(list_, picture_size_, 1);
    renderer_->render(list_, pixels_);
}

} // namespace retick::detail
