#include "fuzz/targets.h"

const FuzzTarget fuzz_targets[] = {
    {"disk-image", fuzz_disk_image},
    {"file-system", fuzz_file_system},
    {"archive", fuzz_archive},
    {"hunks", fuzz_hunks},
    {"symbols", fuzz_symbols},
    {"state", fuzz_state},
    {"session-state", fuzz_session_state},
    {"test-file", fuzz_test_file},
    {"recording", fuzz_recording},
    {"expression", fuzz_expression},
    {"gdb", fuzz_gdb},
    {"dap-wire", fuzz_dap_wire},
    {"dap", fuzz_dap},
    {"guest", fuzz_guest},
    {"trackmo-script", fuzz_trackmo_script},
    {"trackmo-file", fuzz_trackmo_file},
    {NULL, NULL},
};
