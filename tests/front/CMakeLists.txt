ocs_add_test(front_capture_test SOURCES capture_test.c LIBRARIES ocs_test_support)
add_dependencies(front_capture_test ocsemu)

find_package(SDL2 QUIET)
if(SDL2_FOUND)
    ocs_add_test(front_window_test SOURCES window_test.c
        LIBRARIES ocs_window ocs_test_support SDL2::SDL2)
    add_dependencies(front_window_test ocsemu)
endif()
