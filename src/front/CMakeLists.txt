file(GLOB sources CONFIGURE_DEPENDS *.c console/*.c dap/*.c gdb/*.c web/*.c)
add_library(ocs_faces STATIC ${sources})
target_link_libraries(ocs_faces PUBLIC ocs_debug)

add_subdirectory(window)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(ocsemu ${sources})
set_target_properties(ocsemu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(ocsemu PRIVATE ocs_window ocs_harness ocs_trackmo)
ocs_embed(ocsemu builtin_demo ${PROJECT_SOURCE_DIR}/assets/demo.adf)
ocs_embed(ocsemu builtin_kernel ${PROJECT_SOURCE_DIR}/assets/trackmo.kernel)
