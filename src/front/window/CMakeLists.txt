# Only SDL2's headers are needed: sdl.c loads the library when a window opens. For Windows, where a
# program is one file, it is linked in.
find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2 REQUIRED)
find_package(SDL2 QUIET) # which knows where a system keeps its SDL_config.h

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_window STATIC ${sources})
target_include_directories(ocs_window SYSTEM PUBLIC ${SDL2_HEADERS} ${SDL2_INCLUDE_DIRS})
target_link_libraries(ocs_window PUBLIC ocs_faces PRIVATE m)
if(WIN32)
    target_link_libraries(ocs_window PRIVATE
        $<IF:$<TARGET_EXISTS:SDL2::SDL2-static>,SDL2::SDL2-static,SDL2::SDL2>)
endif()
