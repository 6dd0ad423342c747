# Gives the target Libdwarf::Libdwarf. Debian's libdwarf has no pkg-config or CMake file, and the others
# put their headers in a folder that is named after the version.

find_path(Libdwarf_INCLUDE_DIR libdwarf.h PATH_SUFFIXES libdwarf-2 libdwarf-0 libdwarf)
find_library(Libdwarf_LIBRARY NAMES dwarf libdwarf dwarf-static)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Libdwarf REQUIRED_VARS Libdwarf_LIBRARY Libdwarf_INCLUDE_DIR)

if(Libdwarf_FOUND AND NOT TARGET Libdwarf::Libdwarf)
    add_library(Libdwarf::Libdwarf UNKNOWN IMPORTED)
    set_target_properties(Libdwarf::Libdwarf PROPERTIES
        IMPORTED_LOCATION ${Libdwarf_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${Libdwarf_INCLUDE_DIR})
    # A static one may have been built to read compressed sections.
    if(Libdwarf_LIBRARY MATCHES "\\.a$" AND NOT Libdwarf_LIBRARY MATCHES "\\.dll\\.a$")
        target_compile_definitions(Libdwarf::Libdwarf INTERFACE LIBDWARF_STATIC)
        foreach(name z zstd)
            find_library(Libdwarf_${name}_LIBRARY ${name})
            if(Libdwarf_${name}_LIBRARY)
                target_link_libraries(Libdwarf::Libdwarf INTERFACE ${Libdwarf_${name}_LIBRARY})
            endif()
        endforeach()
    endif()
endif()
