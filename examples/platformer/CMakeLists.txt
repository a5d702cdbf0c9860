retick_add_game(platformer SOURCES main.cpp ASSETS assets)
