# Each effects/NAME/NAME.s becomes build/effects/NAME.exe, by the target NAME. If there is a
# effects/NAME/art.c, it runs first. A folder that needs more has a CMakeLists.txt of its own instead,
# and may use the functions of cmake/Effects.cmake.

include(${PROJECT_SOURCE_DIR}/cmake/Effects.cmake)

# ---- Programs that run on the host

set(tools ${PROJECT_SOURCE_DIR}/tools)

add_library(ocs_tool STATIC ${tools}/cross/tool.c)
target_include_directories(ocs_tool PUBLIC ${tools})
target_compile_definitions(ocs_tool PUBLIC _GNU_SOURCE)

add_executable(mot2gas ${tools}/cross/mot2gas.c)
target_link_libraries(mot2gas PRIVATE ocs_tool)
add_executable(exe2adf ${tools}/cross/exe2adf.c)
target_link_libraries(exe2adf PRIVATE ocs_tool)
add_executable(elf2hunk ${tools}/cross/elf2hunk.c)
target_link_libraries(elf2hunk PRIVATE ocs_tool ocs_symbol_files)

file(GLOB sources CONFIGURE_DEPENDS ${tools}/artlib/*.c)
add_library(ocs_art STATIC ${sources})
target_link_libraries(ocs_art PUBLIC ocs_tool m)
# A fused multiply-add rounds differently, and only some hosts have one.
target_compile_options(ocs_art PUBLIC -ffp-contract=off)

# ---- The library

file(GLOB sources CONFIGURE_DEPENDS lib/*.s)
ocs_assemble(objects lib ${sources})
find_program(M68K_AR m68k-linux-gnu-ar REQUIRED)
add_custom_command(
    OUTPUT ${OCS_EFFECT_LIBRARY}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${OCS_EFFECT_LIBRARY}
    COMMAND ${M68K_AR} rcs ${OCS_EFFECT_LIBRARY} ${objects}
    DEPENDS ${objects}
    VERBATIM)
ocs_assemble(object lib/boot lib/boot/boot.s)
add_custom_command(
    OUTPUT ${OCS_BOOT_BLOCK}
    COMMAND ${M68K_OBJCOPY} -O binary -j .text ${object} ${OCS_BOOT_BLOCK}
    DEPENDS ${object}
    VERBATIM)
ocs_assemble(object lib/part trackmo/part.s)
add_custom_target(effects_lib DEPENDS ${OCS_EFFECT_LIBRARY} ${OCS_BOOT_BLOCK} ${OCS_PART_HOST})

# ---- The effects

add_custom_target(effects ALL)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.s)
foreach(source ${sources})
    cmake_path(GET source PARENT_PATH name)
    if(source STREQUAL "${name}/${name}.s"
       AND NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/CMakeLists.txt)
        ocs_add_effect(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
        add_dependencies(effects ${name})
    endif()
endforeach()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

if(OCS_BUILD_TESTS)
    ocsemu_add_tests(${CMAKE_CURRENT_SOURCE_DIR} PROGRAMS ${CMAKE_CURRENT_BINARY_DIR})
endif()
