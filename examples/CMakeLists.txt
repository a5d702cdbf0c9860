add_subdirectory(pong)
add_subdirectory(platformer)
