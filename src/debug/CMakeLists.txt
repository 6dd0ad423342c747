find_package(PkgConfig REQUIRED)
pkg_check_modules(DEBUG_LIBRARIES REQUIRED IMPORTED_TARGET libdw libelf)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(ocs_debug STATIC ${sources})
target_link_libraries(ocs_debug PUBLIC ocs_session PRIVATE PkgConfig::DEBUG_LIBRARIES)
