# Linux on a big-endian CPU, to test the core under qemu.

set(OCS_TARGET s390x)
include(${CMAKE_CURRENT_LIST_DIR}/qemu.cmake)
