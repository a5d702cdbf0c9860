#include "host/desktop/stats.hpp"

#include <iomanip>
#include <sstream>

namespace retick::detail {

Stats::Stats(Simulation& simulation) : simulation_(simulation) {
    simulation.on_progress = [this](std::size_t kinds_done) {
        const Clock::time_point now = Clock::now();
        if (kinds_done > 0) total_.kinds[kinds_done - 1] += now - total_.time;
        total_.time = now;
    };
}

void Stats::count_tick() {
    ++total_.ticks;
    if (total_.time - second_.time < std::chrono::seconds(1)) return;
    recent_ = describe(second_);
    second_ = total_;
}

std::string Stats::describe(const Counts& since) const {
    const double seconds = std::chrono::duration<double>(Clock::now() - since.time).count();
    const auto ticks = static_cast<double>(total_.ticks - since.ticks);
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << ticks / seconds << " ticks/s, "
         << static_cast<double>(total_.frames - since.frames) / seconds << " frames/s"
         << std::setprecision(4);
    const auto pools = simulation_.state().store.pools();
    for (std::size_t kind = 0; kind < pools.size(); ++kind) {
        const std::chrono::duration<double, std::milli> spent =
            total_.kinds[kind] - since.kinds[kind];
        text << '\n'
             << std::left << std::setw(12) << type_name(pools[kind].kind().type->signature)
             << std::right << std::setw(8) << pools[kind].living() << std::setw(9)
             << spent.count() / max(ticks, 1.0) << " ms/tick";
    }
    return text.str();
}

} // namespace retick::detail
