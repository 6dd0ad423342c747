add_library(harness_guests STATIC guests.c)
target_link_libraries(harness_guests PUBLIC ocs_test_support)

foreach(name checkpoint budget command trust input)
    ocs_add_test(harness_${name}_test SOURCES ${name}_test.c LIBRARIES harness_guests)
    add_dependencies(harness_${name}_test ocsemu)
endforeach()

find_package(PNG REQUIRED)
target_link_libraries(harness_trust_test PRIVATE PNG::PNG)
