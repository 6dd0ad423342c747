#include "session/state_file.h"

#include "os/file.h"
#include "os/output.h"
#include "session/disk_files.h"
#include "session/state.h"

bool emulation_save_state(Emulation *emulation, const char *path, Error *error)
{
    Bytes state = emulation_make_state(emulation);
    bool saved = output_save(path, state.data, state.size, error);
    bytes_free(&state);
    return saved;
}

bool emulation_load_state(Emulation *emulation, const char *path, Error *error)
{
    if (emulation->options->save_disks)
        return FAIL(error, "%s: with --save-disks, the state's disks would overwrite yours", path);
    Bytes state;
    if (!file_read(path, &state, error))
        return false;
    WrittenDisks before = disks_written(emulation);
    ocs_error failure = emulation_take_state(emulation, state);
    disks_keep_displaced(emulation, &before);
    bytes_free(&state);
    return !failure || FAIL(error, "%s: %s", path, ocs_error_text(failure));
}
