# ocsemu_add_tests(FOLDER [PROGRAMS folder] [FLAGS flag...])
#
# Adds each NAME.test in and below FOLDER to CTest, with the label "ocsemu". PROGRAMS is searched
# first for the programs that the tests name, so that any build folder can be tested. What a failure
# leaves goes to ocsemu-failures in the build folder.

function(ocsemu_add_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "PROGRAMS" "FLAGS")
    if(TARGET ocsemu)
        set(program $<TARGET_FILE:ocsemu>)
    else()
        find_program(OCSEMU_PROGRAM ocsemu HINTS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin REQUIRED)
        set(program ${OCSEMU_PROGRAM})
    endif()
    if(given_PROGRAMS)
        list(APPEND given_FLAGS --programs ${given_PROGRAMS})
    endif()

    get_filename_component(folder ${folder} ABSOLUTE)
    get_filename_component(group ${folder} NAME)
    file(GLOB_RECURSE files FOLLOW_SYMLINKS CONFIGURE_DEPENDS RELATIVE ${folder}
        ${folder}/*.[tT][eE][sS][tT])
    if(NOT files)
        message(FATAL_ERROR "ocsemu_add_tests: ${folder} holds no .test file")
    endif()
    foreach(file IN LISTS files)
        string(REGEX REPLACE "\\.[^.]*$" "" name "${group}/${file}")
        add_test(NAME "${name}"
            COMMAND ${program} test --output ${CMAKE_BINARY_DIR}/ocsemu-failures/${group}
                    ${given_FLAGS} -- "${file}"
            WORKING_DIRECTORY ${folder})
        set_tests_properties("${name}" PROPERTIES LABELS ocsemu)
    endforeach()
endfunction()
