# The program behind `retick dev`. It loads a game as a module, which finds the engine in here.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(retick_dev ${sources})
set_target_properties(retick_dev PROPERTIES OUTPUT_NAME retick-dev ENABLE_EXPORTS ON)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(retick_dev PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_include_directories(retick_dev PRIVATE . ../src)
target_include_directories(retick_dev SYSTEM PRIVATE "${RETICK_IMGUI_HEADERS}" "${RETICK_JSON_HEADERS}")
find_package(SDL3 CONFIG REQUIRED)
target_link_libraries(retick_dev PRIVATE retick::retick SDL3::SDL3 "${RETICK_IMGUI}")
target_link_options(retick_dev PRIVATE
  "LINKER:--whole-archive,$<TARGET_FILE:retick_simulation>,$<TARGET_FILE:retick_presentation>,--no-whole-archive")
add_executable(retick::dev ALIAS retick_dev)
