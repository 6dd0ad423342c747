add_executable(bench bench.c)
target_link_libraries(bench PRIVATE ocs_session ocsemu_core)
target_compile_definitions(bench PRIVATE OCS_BINARY_DIR="${PROJECT_BINARY_DIR}")
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
