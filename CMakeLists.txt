cmake_minimum_required(VERSION 3.21)

file(STRINGS include/ocsemu/ocsemu.h version_line REGEX "define OCS_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(ocsemu VERSION ${version} DESCRIPTION "An Amiga 500 emulator for demo coders" LANGUAGES C)

option(OCS_BUILD_PROGRAM "Build the ocsemu program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(OCS_BUILD_TESTS "Build the tests; without the program, those of the core" ${OCS_BUILD_PROGRAM})
option(OCS_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(OCS_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(OCS_FUZZ "Instrument for libFuzzer, which needs clang" OFF)

include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)
include(cmake/GuestTools.cmake)
include(cmake/OcsemuTests.cmake)
include(cmake/PublicLibrary.cmake)
include(cmake/Testing.cmake)

# ---- The library, which needs only a C compiler

add_subdirectory(src/core/m68k)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/core/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/core/m68k/")
add_library(ocsemu_core STATIC ${core_sources} $<TARGET_OBJECTS:ocs_m68k>)
target_link_libraries(ocsemu_core PUBLIC ocs_link_names)
ocs_embed(ocsemu_core ocs_builtin_rom assets/ocsemu.rom)

ocs_add_public_library(ocsemu_library ocsemu_core ocs_m68k)

# ---- The program

if(OCS_BUILD_PROGRAM)
    foreach(layer util os formats session debug harness trackmo front)
        add_subdirectory(src/${layer})
    endforeach()
elseif(OCS_BUILD_TESTS OR EMSCRIPTEN)
    add_subdirectory(src/util)
endif()

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
    include(cmake/Web.cmake)
endif()

# ---- 68000 code. Its images are committed, so a build without the cross tools lacks nothing.

if(PROJECT_IS_TOP_LEVEL AND OCS_HAVE_GUEST_TOOLS)
    add_subdirectory(src/rom)
    add_subdirectory(effects)
endif()

if(OCS_BUILD_TESTS)
    if(OCS_BUILD_PROGRAM)
        add_subdirectory(tests)
    else()
        include(tests/bare/Tests.cmake)
    endif()
    add_subdirectory(tools/bench)
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(packaging)
endif()
