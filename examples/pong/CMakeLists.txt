retick_add_game(pong SOURCES main.cpp)
