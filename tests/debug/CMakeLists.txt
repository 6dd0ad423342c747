# These tests debug small programs, so they need the 68000 cross tools.
if(NOT TARGET effects_lib)
    return()
endif()

foreach(program subject ball calls lineage)
    ocs_assemble(objects ${program} ${program}.s)
    ocs_link_hunks(${CMAKE_CURRENT_BINARY_DIR}/${program} ${objects})
    list(APPEND programs ${program}.exe)
endforeach()
add_custom_target(debug_programs DEPENDS ${programs})

add_library(ocs_debug_bench STATIC bench.c)
target_link_libraries(ocs_debug_bench PUBLIC ocs_faces ocs_test_support)
target_compile_definitions(ocs_debug_bench PUBLIC PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${sources})
    cmake_path(GET source STEM stem)
    ocs_add_test(debug_${stem} SOURCES ${source} LIBRARIES ocs_debug_bench)
    add_dependencies(debug_${stem} debug_programs ocsemu)
endforeach()
