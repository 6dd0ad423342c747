# ocsemu_portable is the program linked again, with every library but glibc inside, so that the
# extension's package runs on other distributions. It needs Debian's static libraries, which
# `tools/setup vscode` installs.

add_executable(ocsemu_portable EXCLUDE_FROM_ALL $<TARGET_OBJECTS:ocsemu>)
set_target_properties(ocsemu_portable PROPERTIES LINKER_LANGUAGE C)
add_dependencies(ocsemu_portable ocsemu)

# Named as targets, these would bring their shared libraries along.
set(archives ocs_window ocs_harness ocs_trackmo ocs_faces ocs_debug ocs_symbol_files ocs_session
    ocs_emulation ocs_formats ocs_os ocs_util ocsemu_core)
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")

target_link_libraries(ocsemu_portable PRIVATE -s -Wl,--start-group ${archives} -Wl,--end-group
    -Wl,-Bstatic -ldwarf -lelf -luv_a -ledit -ltinfo -lbsd -lmd -ljansson -larchive -lnettle -llzma
    -lzstd -lbz2 -lpng16 -llhasa -llz4 -lz -Wl,-Bdynamic -lm)
