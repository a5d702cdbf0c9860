// Makes the mistake that --fault names, on its third tick.
#include <retick/retick.hpp>
using namespace retick;

namespace {
int escaped_counter = 0;
}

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
    }
};

RETICK_GAME(<Mistake>({.title = "Faulty"}))
