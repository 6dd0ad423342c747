# The readers of symbol files are a library of their own, which elf2hunk uses too. A web page gets its
# symbols as hunks, and so does without libdwarf.
file(GLOB sources CONFIGURE_DEPENDS files/*.c)
add_library(ocs_symbol_files STATIC ${sources})
target_link_libraries(ocs_symbol_files PUBLIC ocs_util)

if(EMSCRIPTEN)
    target_sources(ocs_symbol_files PRIVATE dwarf/absent.c)
else()
    list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
    find_package(Libdwarf REQUIRED)
    file(GLOB sources CONFIGURE_DEPENDS dwarf/*.c)
    list(FILTER sources EXCLUDE REGEX "/absent\\.c$")
    target_sources(ocs_symbol_files PRIVATE ${sources})
    target_link_libraries(ocs_symbol_files PRIVATE Libdwarf::Libdwarf)
endif()
