# How a game becomes a folder for a web server. Included when Emscripten is the compiler.

# The assets are imported by a tool built for this machine.
find_program(RETICK_TOOL retick REQUIRED)
add_executable(retick::tool IMPORTED GLOBAL)
set_target_properties(retick::tool PROPERTIES IMPORTED_LOCATION "${RETICK_TOOL}")
find_program(RETICK_ESBUILD esbuild REQUIRED)
set(RETICK_WEB_FOLDER "${CMAKE_BINARY_DIR}/web" CACHE PATH "Where each game's folder goes")

# retick_add_page(NAME PACK)
# Makes the folder RETICK_WEB_FOLDER/NAME whenever the game NAME is built.
function(retick_add_page name)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  file(GLOB page "${root}/web/*")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}.page"
    OUTPUT_NAME engine LINK_DEPENDS "${root}/web/imports.js")
  target_compile_options(${name} PRIVATE -O2) # Its hooks run for each entity.
  target_link_options(${name} PRIVATE --no-entry "--js-library=${root}/web/imports.js"
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=wasmBinary
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPF32 -sFILESYSTEM=0 -sMALLOC=emmalloc -sSTACK_SIZE=4MB
    -sALLOW_MEMORY_GROWTH -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sTEXTDECODER=2
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_POOL_TEMP_BUFFERS=0)
  set(folder "${RETICK_WEB_FOLDER}/${name}")
  add_custom_command(OUTPUT "${folder}/index.html"
    COMMAND "${CMAKE_COMMAND}" "-DPAGE=${root}/web" "-DENGINE=$<TARGET_FILE_DIR:${name}>" "-DPACK=${ARGN}"
            "-DESBUILD=${RETICK_ESBUILD}" "-DFOLDER=${folder}" -P "${root}/cmake/write_page.cmake"
    DEPENDS ${name} ${ARGN} ${page} "${root}/cmake/write_page.cmake" COMMENT "Writing ${folder}" VERBATIM)
  add_custom_target(${name}_page ALL DEPENDS "${folder}/index.html")
endfunction()
