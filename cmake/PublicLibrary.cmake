# libocsemu.a, in which every global name begins with ocs_, so that a program's own `copper_write` or
# `m68k_run` cannot clash with ours. It takes no tool but the compiler: a generated header, which
# whatever links ocs_link_names reads first, renames all that the core's headers declare.

file(GLOB_RECURSE core_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/core/*.h)
set(link_names ${PROJECT_BINARY_DIR}/link_names.h)
add_custom_command(
    OUTPUT ${link_names}
    COMMAND ${CMAKE_COMMAND} "-DHEADERS=${core_headers}" -DOUTPUT=${link_names}
            -P ${CMAKE_CURRENT_LIST_DIR}/WriteLinkNames.cmake
    DEPENDS ${core_headers} ${CMAKE_CURRENT_LIST_DIR}/WriteLinkNames.cmake
    COMMENT "Listing the core's own names"
    VERBATIM)
add_custom_target(ocs_link_names_header DEPENDS ${link_names})
add_library(ocs_link_names INTERFACE)
add_dependencies(ocs_link_names ocs_link_names_header)
target_compile_options(ocs_link_names INTERFACE "SHELL:-include \"${link_names}\"")

# ocs_add_public_library(NAME TARGET...) makes the target ocsemu::ocsemu from those targets' objects.
function(ocs_add_public_library name)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_library(${name} STATIC ${objects})
    add_dependencies(${name} ${ARGN})
    add_library(ocsemu::ocsemu ALIAS ${name})
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME ocsemu EXPORT_NAME ocsemu)
    target_include_directories(${name} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
    if(OCS_BUILD_TESTS AND CMAKE_NM)
        add_test(NAME library_names
            COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:${name}>
                    -P ${PROJECT_SOURCE_DIR}/tests/core/CheckNames.cmake)
    endif()
endfunction()
