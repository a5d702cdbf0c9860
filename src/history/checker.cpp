#include "history/checker.hpp"

#include "history/hash.hpp"
#include "history/trace.hpp"

namespace retick::detail {

void Checker::tick(Simulation& simulation, const TickInput& input) {
    before_ = simulation.state();
    simulation.tick(input);
    first_ = simulation.state();
    simulation.restore(before_);
    simulation.tick(input);
    if (hash_state(first_) == hash_state(simulation.state())) return;
    throw Error(join("tick ", first_.globals.steps,
                     " is not repeatable: ", first_difference(first_, simulation.state()),
                     "; it depends on something outside the state, such as a global or a static"));
}

} // namespace retick::detail
