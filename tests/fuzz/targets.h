// What the fuzzer feeds. A target passes by returning: the sanitizers and a few checks judge it.
#ifndef OCS_TESTS_FUZZ_TARGETS_H
#define OCS_TESTS_FUZZ_TARGETS_H

#include "core/base/base.h"

typedef void FuzzFunction(const uint8_t *data, size_t size);

typedef struct {
    const char *name; // also that of its folder in cases/
    FuzzFunction *run;
} FuzzTarget;

extern const FuzzTarget fuzz_targets[]; // ends with a NULL name

// parsers.c
const char *fuzz_input_file(const uint8_t *data, size_t size); // for what takes a path
FuzzFunction fuzz_disk_image, fuzz_hunks, fuzz_test_file, fuzz_recording, fuzz_expression, fuzz_gdb;
FuzzFunction fuzz_trackmo_script, fuzz_trackmo_file;

// archives.c
FuzzFunction fuzz_archive;

// dap.c
FuzzFunction fuzz_dap_wire, fuzz_dap;

// symbols.c
FuzzFunction fuzz_symbols;

// machines.c
FuzzFunction fuzz_file_system, fuzz_state, fuzz_session_state, fuzz_guest;

#endif
