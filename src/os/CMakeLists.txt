find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv>=1.44)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_os STATIC ${sources})
target_link_libraries(ocs_os PUBLIC ocs_util PkgConfig::LIBUV)
if(WIN32)
    target_link_libraries(ocs_os PRIVATE iphlpapi)
elseif(APPLE)
    # macOS has libedit, but a cross build has only its headers: there it is bound at run time.
    target_link_libraries(ocs_os PRIVATE
        $<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,-Wl$<COMMA>-undefined$<COMMA>dynamic_lookup,edit>)
else()
    pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)
    target_link_libraries(ocs_os PRIVATE PkgConfig::LIBEDIT)
endif()
