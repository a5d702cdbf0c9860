retick_add_game(dungeon SOURCES main.cpp ASSETS assets)
