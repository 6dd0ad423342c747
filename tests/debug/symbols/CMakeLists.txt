# ships.c is built in the ways in which people build C, as ships-WAY.elf and ships-WAY.exe.
if(NOT TARGET effects_lib)
    return()
endif()

set(sections -ffunction-sections -fdata-sections -Wl,--gc-sections)
set(flags_plain -O0 -gdwarf-2)
set(flags_dwarf4 -O2 -gdwarf-4 ${sections})
set(flags_dwarf5 -O2 -gdwarf-5 ${sections})
set(flags_whole -Ofast -g -flto -fwhole-program -fomit-frame-pointer ${sections})
foreach(way plain dwarf4 dwarf5 whole)
    add_custom_command(
        OUTPUT ships-${way}.exe ships-${way}.elf
        COMMAND ${M68K_GCC} -m68000 ${flags_${way}} -nostdlib -static
                -Wl,--emit-relocs,-Ttext=0,--build-id=none,--no-warn-rwx-segments
                -o ships-${way}.elf ${CMAKE_CURRENT_SOURCE_DIR}/guest/ships.c
        COMMAND elf2hunk --strip ships-${way}.elf ships-${way}.exe
        DEPENDS guest/ships.c elf2hunk
        VERBATIM)
    list(APPEND ships ships-${way}.exe)
endforeach()
add_custom_target(symbol_programs DEPENDS ${ships})

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${sources})
    cmake_path(GET source STEM stem)
    ocs_add_test(symbols_${stem} SOURCES ${source} parts.c LIBRARIES ocs_debug_bench)
    add_dependencies(symbols_${stem} symbol_programs debug_programs ocsemu)
endforeach()
