find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_os STATIC ${sources})
target_link_libraries(ocs_os PUBLIC ocs_util PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
