# The script behind ocs_link_names: writes a #define to OUTPUT for each function and array that
# HEADERS declare. A declaration is a line that starts with a type and opens a bracket after a name.

set(text "// Generated from the core's headers.\n")
foreach(header IN LISTS HEADERS)
    file(READ ${header} source)
    string(REGEX REPLACE "__attribute__\\([^\n]*\\)\\)[ \n]" "" source "${source}")
    string(REPLACE "[" "(" source "${source}") # a list cannot hold one
    string(REGEX MATCHALL "\n[A-Za-z_][A-Za-z0-9_ *]*[ *][a-z][a-z0-9_]*\\(" starts "${source}")
    list(FILTER starts EXCLUDE REGEX "^\n(static|typedef|ALWAYS_INLINE|GENERIC) |[ *]ocs_[a-z_]*\\($")
    list(TRANSFORM starts REPLACE "^\n.*[ *]([a-z0-9_]+)\\($" "#define \\1 ocs_core_\\1\n")
    string(APPEND text ${starts})
endforeach()
# This leaves the file alone if nothing has changed.
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "${text}")
