find_package(PkgConfig REQUIRED)
pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_trackmo STATIC ${sources})
target_link_libraries(ocs_trackmo PUBLIC ocs_session PRIVATE PkgConfig::LZ4)
