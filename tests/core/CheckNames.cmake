# Fails if LIBRARY defines a global name that could clash with an embedder's. Names that start with
# two underscores, or have a dot, are the compiler's.

execute_process(COMMAND ${NM} -g ${LIBRARY} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[0-9a-f] [BCDGRST] [^\n]+" names "${listing}")
if(NOT names MATCHES "ocs_create")
    message(FATAL_ERROR "${NM} does not list ocs_create")
endif()
list(FILTER names EXCLUDE REGEX "^. . (_?ocs_|__|.*\\.)")
if(names)
    message(FATAL_ERROR "Not declared in a header of the core, so not renamed: ${names}")
endif()
