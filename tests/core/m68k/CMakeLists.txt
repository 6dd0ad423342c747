# These tests link the CPU to a bus of their own, not to the machine.

ocs_add_test(m68k_exceptions_test SOURCES exceptions_test.c test_bus.c LIBRARIES ocs_m68k)

if(OCS_BUILD_PROGRAM)
    find_package(ZLIB REQUIRED)
    ocs_add_test(m68k_vectors_test SOURCES vectors_test.c test_bus.c LIBRARIES ocs_m68k ZLIB::ZLIB)
endif()
