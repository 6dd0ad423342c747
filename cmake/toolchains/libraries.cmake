# Makes a cross build find the libraries that tools/cross/libraries has built, and none of the host's.

get_filename_component(prefix ${CMAKE_CURRENT_LIST_DIR}/../../build-${OCS_TARGET}/libraries ABSOLUTE)
list(APPEND CMAKE_FIND_ROOT_PATH ${prefix})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_PREFIX_PATH ${prefix} /)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${prefix}/include)
set(ENV{PKG_CONFIG_LIBDIR} ${prefix}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
