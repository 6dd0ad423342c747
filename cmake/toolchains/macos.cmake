# macOS on arm64, by zig, which brings Apple's C library but none of its frameworks.

set(OCS_TARGET macos)
set(OCS_TRIPLE aarch64-apple-darwin)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
get_filename_component(zig ${CMAKE_CURRENT_LIST_DIR}/../../build-macos/zig ABSOLUTE)
set(CMAKE_C_COMPILER ${zig}/cc)
set(CMAKE_AR ${zig}/ar)
set(CMAKE_RANLIB ${zig}/ranlib)
set(CMAKE_INSTALL_NAME_TOOL true) # nothing here is a shared library

include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
