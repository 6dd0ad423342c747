find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv>=1.44)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_os STATIC ${sources})
target_link_libraries(ocs_os PUBLIC ocs_util PRIVATE PkgConfig::LIBUV)
