find_package(ZLIB REQUIRED) # which a static libarchive needs after it
find_package(PNG REQUIRED)
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LHASA REQUIRED IMPORTED_TARGET liblhasa)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_formats STATIC ${sources})
target_link_libraries(ocs_formats PUBLIC ocs_os PkgConfig::JANSSON
    PRIVATE LibArchive::LibArchive PNG::PNG ZLIB::ZLIB PkgConfig::LHASA)
