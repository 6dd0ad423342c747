# The debugger's model for WebAssembly, under the names that its layers have on other systems.
#
# There is no os/ here, and no library but jansson. Files that include another are left out, and the
# linker drops the functions that nothing calls; so it reports any path that leads to the system.

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# For programs that run in node, on the host's files.
set(OCS_NODE_FLAGS -sNODERAWFS -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sWASM_BIGINT)
# The page's memcpy and memcmp. They stay out of the library, which must not replace an embedder's.
set(OCS_WEB_MEMORY ${PROJECT_SOURCE_DIR}/src/front/web/memory.c)

set(below ocs_util PkgConfig::JANSSON)
foreach(layer formats session debug)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${layer}/*.c)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} foreign REGEX "^#include <(png|zlib|archive|ini|lha|lz4|.*elf|.*dwarf)")
        if(foreign OR (source MATCHES "/dwarf/" AND NOT source MATCHES "/absent"))
            list(REMOVE_ITEM sources ${source})
        endif()
    endforeach()
    add_library(ocs_${layer} STATIC ${sources})
    target_link_libraries(ocs_${layer} PUBLIC ${below})
    set(below ocs_${layer})
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/src/front/web)
