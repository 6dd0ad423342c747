add_subdirectory(symbols)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/symbols/(files|dwarf)/[^/]*$")
add_library(ocs_debug STATIC ${sources})
target_link_libraries(ocs_debug PUBLIC ocs_session ocs_symbol_files)
