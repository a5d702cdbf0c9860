#include "melee.hpp"

retick::GameDefinition retick::this_game() { return melee::game(); }
