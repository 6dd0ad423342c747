if(NOT TARGET effects_lib)
    return()
endif()

foreach(program timings paced)
    ocs_assemble(objects ${program} ${program}.s)
    ocs_link_hunks(${CMAKE_CURRENT_BINARY_DIR}/${program} ${objects})
    list(APPEND programs ${program}.exe)
endforeach()
add_custom_command(OUTPUT timings/stripped.exe DEPENDS timings.elf
                   COMMAND elf2hunk --strip timings.elf timings/stripped.exe)
add_custom_target(profile_programs DEPENDS ${programs} timings/stripped.exe)
add_dependencies(profile_programs maze)

add_library(profile_guests STATIC guests.c)
target_link_libraries(profile_guests PUBLIC ocs_test_support ocs_debug)
target_compile_definitions(profile_guests PUBLIC PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}"
                                                 EFFECTS="${PROJECT_BINARY_DIR}/effects"
                                                 SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${sources})
    cmake_path(GET source STEM stem)
    ocs_add_test(profile_${stem} SOURCES ${source} LIBRARIES profile_guests)
    add_dependencies(profile_${stem} profile_programs ocsemu)
endforeach()
