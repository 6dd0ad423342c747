# Builds 68000 programs from Motorola-syntax assembly.

set(OCS_EFFECT_LIBRARY ${PROJECT_BINARY_DIR}/effects/lib/libeffects.a CACHE INTERNAL "")
set(OCS_BOOT_BLOCK ${PROJECT_BINARY_DIR}/effects/lib/boot/boot.bin CACHE INTERNAL "")
set(OCS_PART_HOST ${PROJECT_BINARY_DIR}/effects/lib/part/part.o CACHE INTERNAL "")

# ocs_generate_art(VARIABLE NAME) runs the art.c of NAME, if there is one, in the build folder NAME.
# VARIABLE is set to a file that stands for all that it wrote.
function(ocs_generate_art variable name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(MAKE_DIRECTORY ${folder})
    file(GLOB generator CONFIGURE_DEPENDS ${name}/art.c)
    set(${variable} "" PARENT_SCOPE)
    if(generator)
        add_executable(art_${name} ${generator})
        target_link_libraries(art_${name} PRIVATE ocs_art)
        set_target_properties(art_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
        add_custom_command(
            OUTPUT ${folder}/art.stamp
            COMMAND art_${name}
            COMMAND ${CMAKE_COMMAND} -E touch art.stamp
            DEPENDS art_${name}
            WORKING_DIRECTORY ${folder}
            COMMENT "Generating the art of ${name}"
            VERBATIM)
        set(${variable} ${folder}/art.stamp PARENT_SCOPE)
    endif()
endfunction()

# ocs_assemble(VARIABLE NAME SOURCE...) assembles into the build folder NAME, after generating
# NAME's art, and sets VARIABLE to the objects. Includes are looked for beside the source, in that
# build folder, in effects/lib and in effects.
function(ocs_assemble variable name)
    ocs_generate_art(art ${name})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    set(effects ${PROJECT_SOURCE_DIR}/effects)
    set(objects)
    foreach(source ${ARGN})
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH home)
        cmake_path(GET source STEM stem)
        file(GLOB includes CONFIGURE_DEPENDS ${home}/*.i ${effects}/lib/*.i)
        add_custom_command(
            OUTPUT ${folder}/${stem}.o
            COMMAND mot2gas ${source} ${stem}.gas ${home} ${folder} ${effects}/lib ${effects}
            COMMAND ${M68K_AS} -m68000 --bitwise-or --fatal-warnings --gdwarf-4 -I ${home}
                    -o ${stem}.o ${stem}.gas
            DEPENDS ${source} ${includes} ${art} mot2gas
            WORKING_DIRECTORY ${folder}
            COMMENT "Assembling ${name}/${stem}.s"
            VERBATIM)
        list(APPEND objects ${folder}/${stem}.o)
    endforeach()
    set(${variable} ${objects} PARENT_SCOPE)
endfunction()

# ocs_link_hunks(STEM OBJECT...) links STEM.elf with what it needs of effects/lib, and converts it
# to STEM.exe. The library's start-up is used unless an object exports Start.
function(ocs_link_hunks stem)
    set(script ${PROJECT_SOURCE_DIR}/effects/lib/hunks.ld)
    add_custom_command(
        OUTPUT ${stem}.exe ${stem}.elf
        COMMAND ${M68K_LD} --emit-relocs --no-warn-rwx-segments -z noexecstack -T ${script}
                -o ${stem}.elf ${ARGN} ${OCS_EFFECT_LIBRARY}
        COMMAND elf2hunk ${stem}.elf ${stem}.exe
        DEPENDS ${ARGN} ${script} ${OCS_EFFECT_LIBRARY} effects_lib elf2hunk
        VERBATIM)
endfunction()

# ocs_add_effect(NAME SOURCE...) adds the target NAME, which builds NAME.exe, a disk that boots it,
# NAME.adf, and the same effect as a part of a trackmo, NAME-part.exe. Its property OCS_OBJECTS lists
# the objects, for linking them into something else.
function(ocs_add_effect name)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
    ocs_assemble(objects ${name} ${ARGN})
    ocs_link_hunks(${stem} ${objects})
    ocs_link_hunks(${stem}-part ${OCS_PART_HOST} ${objects})
    add_custom_command(
        OUTPUT ${stem}.adf
        COMMAND elf2hunk --strip ${stem}.elf ${stem}/stripped.exe
        COMMAND exe2adf ${OCS_BOOT_BLOCK} ${stem}/stripped.exe ${stem}.adf
        DEPENDS ${stem}.elf ${OCS_BOOT_BLOCK} effects_lib exe2adf
        VERBATIM)
    add_custom_target(${name} DEPENDS ${stem}.exe ${stem}.adf ${stem}-part.exe)
    set_target_properties(${name} PROPERTIES OCS_OBJECTS "${objects}")
endfunction()
