// Makes the mistake that --fault names, on its third tick.
#include <retick/retick.hpp>

#include <cassert>
#include <csignal>

using namespace retick;

namespace {

int escaped_counter = 0;

int descend(const volatile int* above) {
    const volatile int depth = *above + 1;
    return depth < 0 ? 0 : descend(&depth) + depth;
}

} // namespace

struct Mistake {
    struct Options {
        std::string fault = "none";
        int lucky_number = 7;
        bool loud = false;
    } options;
    Body body;
    int copy = 0;

    void update(World& w) {
        if (options.loud) w.log("lucky ", options.lucky_number);
        if (w.tick() != 2) return;
        if (options.fault == "nan") body.pos.x = sqrt(-body.size.x);
        if (options.fault == "far") body.pos.y = 1e6f;
        if (options.fault == "global") copy = ++escaped_counter;
        if (options.fault == "assert") assert(copy == 1);
        if (options.fault == "address") std::raise(SIGSEGV);
        if (options.fault == "recursion") copy = descend(&copy);
        if (options.fault == "number") throw 7;
    }
};

RETICK_GAME(<Mistake>({.title = "Faulty"}))
