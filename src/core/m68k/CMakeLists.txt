# The handlers and their tables are generated from decoder/patterns.c: one file for each header in
# instructions/.

set(sources decoder/generate.c decoder/patterns.c)
if(CMAKE_CROSSCOMPILING)
    # The generator runs here and not on the target, and needs nothing but ISO C's library.
    find_program(OCS_HOST_COMPILER NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
    set(generator ${CMAKE_CURRENT_BINARY_DIR}/generate.exe) # a name that suits every host
    add_custom_command(OUTPUT ${generator}
        COMMAND ${OCS_HOST_COMPILER} -std=c11 -O1 -I${PROJECT_SOURCE_DIR}/src ${sources} -o ${generator}
        DEPENDS ${sources} ${headers}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Building the decoder's generator for the host"
        VERBATIM)
else()
    set(generator ocs_m68k_generate)
    add_executable(${generator} ${sources})
endif()

set(generated arithmetic.c bits.c control.c flow.c move.c multiply.c transfer.c tables.c)
list(TRANSFORM generated PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_command(OUTPUT ${generated}
    COMMAND ${generator}
    DEPENDS ${generator}
    COMMENT "Generating the 68000's handlers")

add_library(ocs_m68k OBJECT m68k.c exceptions.c ${generated})
target_link_libraries(ocs_m68k PUBLIC ocs_link_names)
if(OCS_SANITIZE)
    target_compile_definitions(ocs_m68k PRIVATE OCS_M68K_SHARE_CODE)
endif()
