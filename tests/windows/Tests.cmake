# The tests of a build for Windows: each unit test that needs neither a POSIX shell nor the 68000
# tools, and, from Linux, the program under wine beside the one in build/.

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
list(FILTER sources EXCLUDE REGEX "/shell\\.c$")
add_library(ocs_test_support STATIC ${sources})
target_link_libraries(ocs_test_support PUBLIC ocs_session ocs_testing)

add_subdirectory(core/m68k)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    file(STRINGS ${source} posix REGEX "shell\\(|assert_refused|scratch_listing|<unistd|<sys/")
    if(NOT posix AND NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        ocs_add_test_file(${source} ocs_debug ocs_test_support)
    endif()
endforeach()

if(CMAKE_CROSSCOMPILING)
    foreach(name effects console paths pipes missing_programs)
        add_test(NAME program_${name}
            COMMAND ${CMAKE_CURRENT_LIST_DIR}/under-wine ${name} $<TARGET_FILE:ocsemu>
                    ${PROJECT_SOURCE_DIR}/build)
    endforeach()
endif()
