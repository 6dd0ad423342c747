# Finds the 68000 cross tools: M68K_GCC, M68K_AS, M68K_LD and M68K_OBJCOPY.
# OCS_HAVE_GUEST_TOOLS says whether all of them are installed.

set(OCS_HAVE_GUEST_TOOLS ON)
foreach(tool gcc as ld objcopy)
    string(TOUPPER M68K_${tool} variable)
    find_program(${variable} m68k-linux-gnu-${tool})
    if(NOT ${variable})
        set(OCS_HAVE_GUEST_TOOLS OFF)
    endif()
endforeach()

if(CMAKE_CROSSCOMPILING)
    set(OCS_HAVE_GUEST_TOOLS OFF) # the programs that make 68000 code could not run
elseif(PROJECT_IS_TOP_LEVEL AND NOT OCS_HAVE_GUEST_TOOLS)
    message(STATUS "No m68k-linux-gnu tools: 68000 code will not be rebuilt")
endif()
