# WebAssembly, by Emscripten. Tests run in node.

set(OCS_TARGET web)
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
