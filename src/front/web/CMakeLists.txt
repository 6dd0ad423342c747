# The inspector's page, for the `web` preset: inspector.html at the top of the build folder.

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/page\\.c$")
add_executable(emulator ${sources})
target_link_libraries(emulator PRIVATE ocs_debug ocsemu_core)
target_link_options(emulator PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_NAME=createEmulator -sENVIRONMENT=worker -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sWASM_BIGINT -sTOTAL_STACK=4MB
    -sEXPORTED_FUNCTIONS=_web_add_file,_web_request,_web_answer,_web_part,_web_part_size)

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
    OUTPUT ${installed}
    COMMAND npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
    DEPENDS package-lock.json
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Installing the page's packages"
    VERBATIM)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)
set(page ${PROJECT_BINARY_DIR}/inspector.html)
set(demo ${PROJECT_SOURCE_DIR}/assets/demo.adf)
add_custom_command(
    OUTPUT ${page}
    COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js emulator.js emulator.wasm ${demo} ${page}
    DEPENDS emulator bundle.js ${demo} ${page_sources} ${installed}
    COMMENT "Bundling the inspector's page"
    VERBATIM)
add_custom_target(inspector_page ALL DEPENDS ${page})
