#include "session/state_file.h"

#include "os/output.h"

bool emulation_save_state(Emulation *emulation, const char *path, Error *error)
{
    size_t size = ocs_save_state(emulation->machine, NULL, 0);
    if (size == 0)
        return FAIL(error, "%s: no state can be saved while the CPU is stalled", path);
    Bytes state = {memory_allocate(size), size};
    ocs_save_state(emulation->machine, state.data, size);
    bool saved = output_save(path, state.data, size, error);
    bytes_free(&state);
    return saved;
}

static void follow_machine(Emulation *emulation)
{
    const InputScript *script = &emulation->options->script;
    emulation->frame = ocs_frame_count(emulation->machine) + 1;
    emulation->next_event = 0;
    while (emulation->next_event < script->count &&
           script->items[emulation->next_event].frame < emulation->frame)
        emulation->next_event++;
}

bool emulation_load_state(Emulation *emulation, const char *path, Error *error)
{
    if (emulation->options->save_disks)
        return FAIL(error, "%s: with --save-disks, the state's disks would overwrite yours", path);
    Bytes state = {0};
    bool was_read = file_read(path, &state, error);
    ocs_error failure =
        was_read ? ocs_load_state(emulation->machine, state.data, state.size) : OCS_OK;
    bytes_free(&state);
    if (failure)
        return FAIL(error, "%s: %s", path, ocs_error_text(failure));
    if (was_read)
        follow_machine(emulation);
    return was_read;
}
