# tests/FOLDER/NAME_test.c becomes the test FOLDER_NAME_test, linked with the project's libraries and
# with tests/support. A folder that needs more has a CMakeLists.txt of its own instead.

if(WIN32)
    include(windows/Tests.cmake)
    return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(ocs_test_support STATIC ${support_sources})
target_link_libraries(ocs_test_support PUBLIC ocs_session ocs_testing)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        ocs_add_test_file(${source} ocs_debug ocs_test_support)
    endif()
endforeach()

if(NOT TARGET effects_lib)
    ocs_skip_tests(guest_programs "the effects, probes and hazards need the 68000 tools")
endif()
if(NOT TARGET front_window_test)
    ocs_skip_tests(front_window_test "it needs SDL2")
endif()
