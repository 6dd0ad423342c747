file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_session STATIC ${sources})
target_link_libraries(ocs_session PUBLIC ocs_formats)
