// Files by ISO C alone. Each of these exits with status 2 if it fails.
#ifndef OCS_BENCH_FILES_H
#define OCS_BENCH_FILES_H

#include "ocsemu/ocsemu.h"

void require(bool success, const char *path, const char *cause);

// A standard machine that has this hunk executable, ADF or save state.
ocs_machine *machine_from_file(const char *path);

#endif
