file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_util STATIC ${sources})
target_compile_definitions(ocs_util PUBLIC _GNU_SOURCE)
target_link_libraries(ocs_util PUBLIC ocsemu_core)
