# The handlers and their tables are generated from decoder/patterns.c: one file for each header in
# instructions/.

add_executable(ocs_m68k_generate decoder/generate.c decoder/patterns.c)
target_include_directories(ocs_m68k_generate PRIVATE ${PROJECT_SOURCE_DIR}/src)

set(generated arithmetic.c bits.c control.c flow.c move.c multiply.c transfer.c tables.c)
list(TRANSFORM generated PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_command(OUTPUT ${generated}
    COMMAND ocs_m68k_generate
    DEPENDS ocs_m68k_generate
    COMMENT "Generating the 68000's handlers")

add_library(ocs_m68k OBJECT m68k.c exceptions.c ${generated})
target_include_directories(ocs_m68k PUBLIC ${PROJECT_SOURCE_DIR}/src)
if(OCS_SANITIZE)
    target_compile_definitions(ocs_m68k PRIVATE OCS_M68K_SHARE_CODE)
endif()
