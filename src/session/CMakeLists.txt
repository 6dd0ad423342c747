# A machine with its program in memory needs no os/, so that it can run in a browser.
set(in_memory emulation.c folder.c input.c program.c state.c)
add_library(ocs_emulation STATIC ${in_memory})
target_link_libraries(ocs_emulation PUBLIC ocs_util)

if(TARGET ocs_formats)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
    list(REMOVE_ITEM sources ${in_memory})
    add_library(ocs_session STATIC ${sources})
    target_link_libraries(ocs_session PUBLIC ocs_emulation ocs_formats)
endif()
