# Run by retick_add_page: gathers a game's page, code and assets in FOLDER.

file(MAKE_DIRECTORY "${FOLDER}")
file(GLOB scripts "${PAGE}/*.js")
file(COPY ${scripts} DESTINATION "${ENGINE}")
execute_process(COMMAND "${ESBUILD}" "${ENGINE}/page.js" --bundle --minify --format=esm
                        --log-level=warning "--outfile=${FOLDER}/game.js" COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE "${ENGINE}/engine.wasm" "${FOLDER}/game.wasm")
if(PACK)
  file(ARCHIVE_CREATE OUTPUT "${FOLDER}/game.pack" PATHS "${PACK}" FORMAT raw COMPRESSION GZip MTIME 1970-01-02)
else()
  file(WRITE "${FOLDER}/game.pack" "")
endif()

# A server that compresses does not say how long a file is, so the page is told.
file(SIZE "${FOLDER}/game.wasm" code)
file(SIZE "${FOLDER}/game.pack" assets)
math(EXPR bytes "${code} + ${assets}")
configure_file("${PAGE}/index.html" "${FOLDER}/index.html" @ONLY)
file(TOUCH "${FOLDER}/index.html")
