add_subdirectory(pong)
add_subdirectory(platformer)
add_subdirectory(dungeon)
add_subdirectory(obstacles)
