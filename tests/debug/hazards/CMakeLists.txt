# Each NAME.s is built once for each value that it compares FAULT with, as NAME-1.exe and so on.
# NAME-0.exe is the mended twin of them all.
if(NOT TARGET effects_lib)
    return()
endif()

set(built ${CMAKE_CURRENT_BINARY_DIR})
file(RELATIVE_PATH home ${PROJECT_SOURCE_DIR}/effects ${CMAKE_CURRENT_SOURCE_DIR}) # for includes
file(GLOB sources CONFIGURE_DEPENDS *.s)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source ${sources})
    cmake_path(GET source STEM name)
    file(READ ${source} text)
    string(REGEX MATCHALL "FAULT[=!]=[0-9]" faults "FAULT==0 ${text}")
    list(TRANSFORM faults REPLACE "FAULT.=" "")
    list(REMOVE_DUPLICATES faults)
    foreach(fault ${faults})
        set(stem ${built}/${name}-${fault})
        add_custom_command(
            OUTPUT ${stem}.s
            COMMAND printf "FAULT = ${fault}\\n include \"%s\"\\n include \"%s\"\\n"
                    ${home}/hazard.i ${home}/${name}.s > ${stem}.s
            DEPENDS hazard.i ${source}
            VERBATIM)
        ocs_assemble(object objects ${stem}.s)
        ocs_link_hunks(${stem} ${object})
        list(APPEND programs ${stem}.exe)
    endforeach()
endforeach()

# The rotozoomer, with a level 3 handler that does not save D0.
set(frame ${PROJECT_SOURCE_DIR}/effects/lib/frame.s)
add_custom_command(
    OUTPUT frame.s
    COMMAND sed "/^Level3:/,/rte/s|d0/a0|a0|" ${frame} > frame.s
    DEPENDS ${frame}
    VERBATIM)
ocs_assemble(object objects ${built}/frame.s)
get_target_property(rotozoom rotozoom OCS_OBJECTS)
ocs_link_hunks(${built}/planted ${rotozoom} ${object})

add_custom_target(hazard_programs DEPENDS ${programs} planted.exe)
add_dependencies(hazard_programs rotozoom)

ocs_add_test(hazards_check_test SOURCES check_test.c LIBRARIES ocs_test_support)
target_compile_definitions(hazards_check_test PRIVATE PROGRAMS="${built}")
add_dependencies(hazards_check_test hazard_programs ocsemu)
