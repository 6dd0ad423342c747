# Linux on 64-bit ARM, to test the core under qemu.

set(OCS_TARGET aarch64)
include(${CMAKE_CURRENT_LIST_DIR}/qemu.cmake)
