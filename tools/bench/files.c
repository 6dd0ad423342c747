#include "files.h"

#include <stdio.h>
#include <stdlib.h>

void require(bool success, const char *path, const char *cause)
{
    if (!success) {
        fprintf(stderr, "%s: %s\n", path, cause);
        exit(2);
    }
}

ocs_machine *machine_from_file(const char *path)
{
    static uint8_t bytes[24 << 20]; // more than the largest state
    FILE *file = fopen(path, "rb");
    require(file, path, "cannot be opened");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    ocs_config config = ocs_default_config();
    ocs_machine *machine;
    ocs_error error = ocs_create(&config, &machine);
    if (!error)
        error = ocs_load_state(machine, bytes, size);
    if (error == OCS_ERROR_NOT_A_STATE)
        error = ocs_is_executable(bytes, size) ? ocs_load_executable(machine, NULL, bytes, size)
                                               : ocs_insert_disk(machine, 0, bytes, size);
    require(!error, path, ocs_error_text(error));
    return machine;
}
