# What must give the same results under every compiler and on every processor.

add_executable(arithmetic arithmetic.cpp)
target_include_directories(arithmetic PRIVATE ../../src)
target_link_libraries(arithmetic PRIVATE retick_simulation)
target_compile_options(arithmetic PRIVATE -O3 $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)
add_test(NAME Arithmetic.IsUnfusedAndMatchesEveryOtherPlatform COMMAND arithmetic)

if(NOT RETICK_PORTABLE_ONLY)
  retick_add_game(melee SOURCES melee.cpp)
  return()
endif()

add_library(replayer OBJECT replayer.cpp)
target_include_directories(replayer PRIVATE ../../src)
target_link_libraries(replayer PUBLIC retick_host)

add_executable(melee melee.cpp)
target_link_libraries(melee PRIVATE replayer)
file(GLOB folders LIST_DIRECTORIES true "${PROJECT_SOURCE_DIR}/examples/*")
foreach(folder ${folders})
  file(GLOB sources "${folder}/*.cpp")
  if(sources)
    cmake_path(GET folder FILENAME game)
    add_executable(${game} ${sources})
    target_link_libraries(${game} PRIVATE replayer)
  endif()
endforeach()
