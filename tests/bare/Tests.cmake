# The tests of a build without the program, which need only cmocka: those of the core and its ROM, and
# for WebAssembly the debugger's model too. They have the same names as in a whole build.

set(tests ${PROJECT_SOURCE_DIR}/tests)
if(EMSCRIPTEN)
    # Without -O1 each link would spend seconds on optimising the whole core again.
    target_link_options(ocs_testing INTERFACE -O1 ${OCS_NODE_FLAGS})
endif()

file(GLOB sources CONFIGURE_DEPENDS ${tests}/support/*.c)
list(FILTER sources EXCLUDE REGEX "/(scratch|shell|archives)\\.c$")
add_library(ocs_test_support STATIC ${sources} ${tests}/bare/no_folder.c)
target_link_libraries(ocs_test_support PUBLIC ocs_util ocs_testing)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${tests}/core/*_test.c ${tests}/rom/*_test.c)
list(FILTER sources EXCLUDE REGEX "/core/m68k/")
foreach(source ${sources})
    ocs_add_test_file(${source} ocs_test_support)
endforeach()
add_subdirectory(${tests}/core/m68k)

if(EMSCRIPTEN)
    ocs_add_test_file(${tests}/debug/control/model_test.c ocs_debug ocs_test_support)
    ocs_add_test(web_memory_test SOURCES ${tests}/front/web/memory_test.c ${OCS_WEB_MEMORY}
        LIBRARIES ocs_test_support)
endif()
