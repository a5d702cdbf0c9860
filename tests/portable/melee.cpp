#include "melee.hpp"

retick::Game retick::this_game() { return melee::game(); }
