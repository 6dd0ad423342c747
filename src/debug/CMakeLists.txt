find_package(PkgConfig REQUIRED)
pkg_check_modules(DEBUG_LIBRARIES REQUIRED IMPORTED_TARGET libdw libelf)
pkg_check_modules(CAPSTONE REQUIRED capstone) # only its headers: disassembler.c loads it

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(ocs_debug STATIC ${sources})
target_include_directories(ocs_debug SYSTEM PRIVATE ${CAPSTONE_INCLUDE_DIRS})
target_link_libraries(ocs_debug PUBLIC ocs_session PRIVATE PkgConfig::DEBUG_LIBRARIES)
