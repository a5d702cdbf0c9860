#include "host/session.hpp"

namespace retick::detail {

Session::Session(const GameDefinition& game, const Pack& pack, Plan plan)
    : plan_(std::move(plan)),
      simulation_(game, pack, plan_.replay ? plan_.replay->launch() : plan_.launch),
      stage_(simulation_), devices_(simulation_.game().settings.controls) {}

void Session::tick() {
    plan_.script.play(ticks_++, devices_, simulation_.world().size());
    const TickInput input =
        plan_.replay ? plan_.replay->next() : devices_.take(simulation_.effects().wants_menu);
    if (plan_.record) recording_.add(input);
    if (plan_.check)
        checker_.tick(simulation_, input);
    else
        simulation_.tick(input);
    stage_.after_tick();
    // Drawing has mistakes of its own, such as a wrong name, that no tick would show.
    if (plan_.check) stage_.record(checked_frame_, simulation_.game().settings.size, 1);
    if (plan_.record) recording_.note_result(simulation_);
    if (plan_.replay) plan_.replay->note_result(simulation_);
}

} // namespace retick::detail
