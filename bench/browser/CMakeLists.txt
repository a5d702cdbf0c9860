retick_add_game(workloads SOURCES game.cpp ASSETS ../assets)
