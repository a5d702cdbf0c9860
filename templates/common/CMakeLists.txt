cmake_minimum_required(VERSION 3.25)
project(game CXX)

find_package(retick REQUIRED)
retick_add_game(game NAME "@name@" SOURCES main.cpp ASSETS assets)

enable_testing()
retick_add_playtest(game_test GAME game SOURCES test.cpp)
add_test(NAME game_test COMMAND game_test)
