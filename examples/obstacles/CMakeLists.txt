retick_add_game(obstacles SOURCES main.cpp ASSETS assets)
