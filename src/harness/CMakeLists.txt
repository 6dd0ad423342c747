find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocs_harness STATIC ${sources})
target_link_libraries(ocs_harness PUBLIC ocs_session PRIVATE ocs_debug Threads::Threads)
ocs_embed(ocs_harness report_style report.css)
ocs_embed(ocs_harness report_script report.js)
