# WebAssembly, by Emscripten. Tests run in node.

set(OCS_TARGET web)
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch CACHE STRING "")
set(CMAKE_NM emnm CACHE FILEPATH "") # the system's cannot read WebAssembly
set(CMAKE_C_FLAGS_INIT "-msimd128 -finline-functions")
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
