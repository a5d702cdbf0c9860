#pragma once

#include <retick/retick.hpp>
using namespace retick;

struct Controls {
    Axis walk{Key::left, Key::right, Pad::left, Pad::right, Pad::left_x};
    Button jump{Key::space, Pad::south};
    Button down{Key::down, Pad::down};
    Button rewind{Key::r, Pad::west};
    Button pause{Key::escape, Pad::start};
};
