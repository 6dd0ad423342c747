# 64-bit Windows, by MinGW-w64. Tests run under wine.

set(OCS_TARGET windows)
set(OCS_TRIPLE x86_64-w64-mingw32)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER ${OCS_TRIPLE}-gcc)
set(CMAKE_RC_COMPILER ${OCS_TRIPLE}-windres)
set(CMAKE_AR ${OCS_TRIPLE}-ar)
set(CMAKE_RANLIB ${OCS_TRIPLE}-ranlib)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(CMAKE_FIND_ROOT_PATH /usr/${OCS_TRIPLE}) # for zlib
set(ZLIB_USE_STATIC_LIBS ON)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
