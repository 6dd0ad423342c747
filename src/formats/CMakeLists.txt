find_package(PNG REQUIRED)
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LHASA REQUIRED IMPORTED_TARGET liblhasa)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_formats STATIC ${sources})
target_link_libraries(ocs_formats PUBLIC ocs_os PkgConfig::JANSSON
    PRIVATE PNG::PNG LibArchive::LibArchive PkgConfig::LHASA)
