foreach(name capture director guard video)
    ocs_add_test(front_${name}_test SOURCES ${name}_test.c LIBRARIES ocs_faces harness_guests)
    add_dependencies(front_${name}_test ocsemu)
endforeach()

find_package(SDL2 QUIET)
if(SDL2_FOUND)
    ocs_add_test(front_window_test SOURCES window_test.c
        LIBRARIES ocs_window ocs_test_support SDL2::SDL2)
    add_dependencies(front_window_test ocsemu)
endif()
