# What `cmake --install` and `cpack` deliver.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# ---- The library

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ocsemu)
install(TARGETS ocsemu_library EXPORT ocsemu)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ocsemu TYPE INCLUDE)
install(EXPORT ocsemu NAMESPACE ocsemu:: FILE ocsemuTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(ocsemuConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ocsemuConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ocsemuConfigVersion.cmake
    ${PROJECT_SOURCE_DIR}/cmake/OcsemuTests.cmake DESTINATION ${package_folder})

# The prefix is found from where the file lies, so `cmake --install --prefix` works.
file(RELATIVE_PATH up_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(ocsemu.pc.in ocsemu.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ocsemu.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

if(NOT OCS_BUILD_PROGRAM)
    return()
endif()

# ---- The program

# The inspector's page, if `tools/build web` has made it.
file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/build-web/inspector.html)

if(WIN32)
    include(Windows.cmake)
    return()
elseif(CMAKE_CROSSCOMPILING)
    return() # the man page needs a program that runs here
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    include(Portable.cmake)
endif()

add_custom_command(
    OUTPUT ocsemu.1
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-man-page $<TARGET_FILE:ocsemu> ocsemu.1
    DEPENDS ocsemu write-man-page
    COMMENT "Writing the man page"
    VERBATIM)
add_custom_target(man_page ALL DEPENDS ocsemu.1)

install(TARGETS ocsemu)
install(FILES ${page} DESTINATION ${CMAKE_INSTALL_DATADIR}/ocsemu)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ocsemu.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
    RENAME ocsemu)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/starter DESTINATION ${CMAKE_INSTALL_DATADIR}/ocsemu
    PATTERN build EXCLUDE)

# ---- The Debian package

set(CPACK_GENERATOR DEB)
if(APPLE)
    set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "The ocsemu authors")
set(CPACK_STRIP_FILES bin/ocsemu)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION otherosfs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is loaded on demand.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsdl2-2.0-0")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, xdms, binutils-m68k-linux-gnu")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
include(CPack)
