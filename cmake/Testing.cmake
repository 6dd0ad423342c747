# ocs_add_test(NAME SOURCES file... [LIBRARIES target...]) builds a cmocka program and adds it to
# CTest. It may include from tests/, and sees the macros OCS_SOURCE_DIR and OCS_BINARY_DIR.

if(OCS_BUILD_TESTS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
    enable_testing()

    add_library(ocs_testing INTERFACE)
    target_link_libraries(ocs_testing INTERFACE PkgConfig::CMOCKA m)
    target_include_directories(ocs_testing INTERFACE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(ocs_testing INTERFACE
        _GNU_SOURCE
        OCS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
        OCS_BINARY_DIR="${PROJECT_BINARY_DIR}")
endif()

function(ocs_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${test_SOURCES})
    target_link_libraries(${name} PRIVATE ${test_LIBRARIES} ocs_testing)
    add_test(NAME ${name} COMMAND ${name})
    # cmocka exits with 0 after a skip. These are its last words unless something has also failed.
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED TEST\\(S\\)[\r\n]*$")
endfunction()

# Stands in for tests that cannot be built, so that they are reported as skipped.
function(ocs_skip_tests name reason)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
endfunction()

# ocs_add_test_file(SOURCE LIBRARY...) makes FOLDER/NAME_test.c the test FOLDER_NAME_test.
function(ocs_add_test_file source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME area)
    cmake_path(GET source STEM stem)
    ocs_add_test(${area}_${stem} SOURCES ${source} LIBRARIES ${ARGN})
endfunction()
