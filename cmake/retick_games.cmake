# The commands that a game's CMakeLists.txt uses.

if(EMSCRIPTEN)
  include("${CMAKE_CURRENT_LIST_DIR}/retick_web.cmake")
endif()

# retick_add_game(NAME SOURCES FILE... [ASSETS FOLDER])
# An executable with the engine's main function and flags, and the folder's assets inside it.
# Under Emscripten it is a folder for a web server instead.
function(retick_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ASSETS SOURCES)
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "write: retick_add_game(${name} SOURCES main.cpp [ASSETS folder])")
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE retick::main)
  target_precompile_headers(${name} PRIVATE <retick/retick.hpp>)
  if(EMSCRIPTEN)
    if(arg_ASSETS)
      set(pack "${CMAKE_CURRENT_BINARY_DIR}/${name}.pack")
      retick_pack("${arg_ASSETS}" "${pack}")
    endif()
    retick_add_page(${name} ${pack})
  elseif(arg_ASSETS)
    retick_add_assets(${name}_assets "${arg_ASSETS}")
    target_link_libraries(${name} PRIVATE ${name}_assets)
  endif()
endfunction()

# retick_add_playtest(NAME GAME GAME SOURCES FILE...)
# An executable with a game's assets and its folder on the include path, but with no main function:
# that comes from the sources or a test framework.
function(retick_add_playtest name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" GAME SOURCES)
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE retick::retick $<TARGET_NAME_IF_EXISTS:${arg_GAME}_assets>)
  target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${arg_GAME},SOURCE_DIR>)
endfunction()

# retick_add_assets(NAME FOLDER)
# An object library that embeds the folder's pack in whatever links it.
function(retick_add_assets name folder)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  retick_pack("${folder}" "${source}")
  add_library(${name} OBJECT "${source}")
  target_compile_features(${name} PRIVATE cxx_std_20)
endfunction()

# retick_pack(FOLDER OUTPUT)
# A rule that keeps a pack, or a .cpp file that embeds one, up to date with the folder.
function(retick_pack folder output)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB_RECURSE files FOLLOW_SYMLINKS CONFIGURE_DEPENDS "${pattern}/*")
  # The list is a file of its own, so that removing an asset makes the pack again too.
  file(CONFIGURE OUTPUT "${output}.txt" CONTENT "@files@" @ONLY)
  # The depfile adds what assets read from outside the folder, such as a map's tileset.
  add_custom_command(OUTPUT "${output}" COMMAND retick::tool pack "${folder}" "${output}"
                     DEPENDS retick::tool "${output}.txt" ${files} DEPFILE "${output}.d"
                     COMMENT "Packing ${folder}" VERBATIM)
endfunction()
