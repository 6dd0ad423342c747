#include "session/emulation.h"

#include <stdlib.h>
#include <string.h>

// ---- Drives

static ocs_error insert_disk(Emulation *emulation, unsigned drive, SwapDisk *disk)
{
    Bytes image = swap_disk_contents(disk);
    emulation->in_drive[drive] = disk;
    return ocs_insert_disk(emulation->machine, drive, image.data, image.size);
}

Bytes emulation_export_disk(const Emulation *emulation, unsigned drive)
{
    size_t size = ocs_export_disk(emulation->machine, drive, NULL, 0);
    Bytes image = {size ? memory_allocate(size) : NULL, size};
    ocs_export_disk(emulation->machine, drive, image.data, size);
    return image;
}

// A replay writes the same again, and then costs no more memory.
static Bytes keep_version(Emulation *emulation, Bytes contents)
{
    for (size_t i = emulation->versions.count; i-- > 0;)
        if (bytes_equal(emulation->versions.items[i], contents))
            return emulation->versions.items[i];
    Bytes version = bytes_copy(contents.data, contents.size);
    LIST_APPEND(&emulation->versions, version);
    return version;
}

static size_t first_naming(const SwapList *disks, const SwapDisk *disk)
{
    return disk->first_naming ? disk->first_naming : (size_t)(disk - disks->items) + 1;
}

void emulation_set_contents(Emulation *emulation, const SwapDisk *disk, Bytes contents)
{
    SwapList *disks = &emulation->program.disks;
    Bytes written =
        bytes_equal(contents, disk->image) ? (Bytes){0} : keep_version(emulation, contents);
    for (size_t i = 0; i < disks->count; i++)
        if (first_naming(disks, &disks->items[i]) == first_naming(disks, disk))
            disks->items[i].written = written;
}

void emulation_note_writes(Emulation *emulation)
{
    for (unsigned drive = 0; drive < OCS_MAX_DRIVES; drive++) {
        if (!emulation->in_drive[drive] || !ocs_disk_written(emulation->machine, drive))
            continue;
        Bytes contents = emulation_export_disk(emulation, drive);
        emulation_set_contents(emulation, emulation->in_drive[drive], contents);
        bytes_free(&contents);
    }
}

// A disk that comes out of DF1 changes places with the one in DF0.
static void swap_disk(Emulation *emulation, size_t number)
{
    const SwapList *disks = &emulation->program.disks;
    SwapDisk *old = emulation->in_drive[0];
    if (!old || number > disks->count)
        return;
    size_t next = (old - disks->items + 1) % disks->count;
    SwapDisk *disk = &disks->items[number == INPUT_NEXT_DISK ? next : number - 1];
    emulation_note_writes(emulation);
    if (emulation->in_drive[1] && emulation->in_drive[1] == disk)
        insert_disk(emulation, 1, old);
    insert_disk(emulation, 0, disk);
}

static bool fill_drives(Emulation *emulation, Error *error)
{
    const SwapList *disks = &emulation->program.disks;
    size_t drives = emulation->options->df1 ? 2 : 1;
    for (unsigned drive = 0; drive < drives && drive < disks->count; drive++) {
        ocs_error failure = insert_disk(emulation, drive, &disks->items[drive]);
        if (failure)
            return FAIL(error, "%s: %s", disks->items[drive].path, ocs_error_text(failure));
    }
    return true;
}

// ---- Powering on

static ocs_config make_config(const MachineOptions *options, Bytes rom, Bytes ext_rom)
{
    ocs_config config = ocs_default_config();
    config.chip_size = options->chip_size;
    config.slow_size = options->slow_size;
    config.fast_size = options->fast_size;
    config.agnus = options->agnus;
    config.ntsc = options->ntsc;
    config.drives = options->df1 ? 2 : 1;
    config.seed = options->seed;
    config.debug_trap = !options->no_debug_trap;
    config.rom = rom.data;
    config.rom_size = rom.size;
    config.ext_rom = ext_rom.data;
    config.ext_rom_size = ext_rom.size;
    return config;
}

static bool explain(ocs_error failure, const MachineOptions *options, Error *error)
{
    const char *path = failure == OCS_ERROR_ROM       ? options->rom
                       : failure == OCS_ERROR_EXT_ROM ? options->ext_rom
                                                      : NULL;
    return FAIL(error, "%s%s%s", path ? path : "", path ? ": " : "", ocs_error_text(failure));
}

static bool create_machine(Emulation *emulation, Error *error)
{
    const Program *program = &emulation->program;
    ocs_config config = make_config(emulation->options, program->rom, program->ext_rom);
    ocs_error failure = ocs_create(&config, &emulation->machine);
    return !failure || explain(failure, emulation->options, error);
}

static bool load_executable(Emulation *emulation, Error *error)
{
    Program *program = &emulation->program;
    const char *path = program->executable_path;
    ocs_set_folder(emulation->machine, folder_callbacks(&program->folder));
    if (!path)
        return true;
    if (program->rom.data && program->disks.count > 0)
        return FAIL(error, "%s: with --rom an executable takes DF0, so no disk can be given", path);
    ocs_error failure = ocs_load_executable(emulation->machine, path_name(path),
                                            program->executable.data, program->executable.size);
    bool detailed = failure == OCS_ERROR_EXECUTABLE || failure == OCS_ERROR_TOO_BIG;
    return !failure ||
           FAIL(error, "%s: %s", path,
                detailed ? ocs_status_text(emulation->machine) : ocs_error_text(failure));
}

bool emulation_restart(Emulation *emulation, Error *error)
{
    ocs_destroy(emulation->machine);
    *emulation = (Emulation){.options = emulation->options,
                             .program = emulation->program,
                             .versions = emulation->versions};
    for (size_t i = 0; i < emulation->program.disks.count; i++)
        emulation->program.disks.items[i].written = (Bytes){0};
    return create_machine(emulation, error) && fill_drives(emulation, error) &&
           load_executable(emulation, error);
}

bool emulation_check_swaps(const Emulation *emulation, const InputScript *script, Error *error)
{
    size_t disks = emulation->program.disks.count;
    for (size_t i = 0; i < script->count; i++) {
        InputEvent event = script->items[i];
        size_t needed = event.value == INPUT_NEXT_DISK ? 2 : event.value;
        if (event.kind == INPUT_DISK && needed > disks)
            return FAIL(error, "the swap at frame %lld needs disk %zu, but the list has %zu",
                        (long long)event.frame, needed, disks);
    }
    return true;
}

Emulation *emulation_create(Program *program, const MachineOptions *options, Error *error)
{
    Emulation *emulation = memory_allocate(sizeof *emulation);
    *emulation = (Emulation){.options = options, .program = *program};
    *program = (Program){0};
    if (emulation_check_swaps(emulation, &options->script, error) &&
        emulation_restart(emulation, error))
        return emulation;
    emulation_close(emulation);
    return NULL;
}

void emulation_close(Emulation *emulation)
{
    if (!emulation)
        return;
    ocs_destroy(emulation->machine);
    program_free(&emulation->program);
    for (size_t i = 0; i < emulation->versions.count; i++)
        bytes_free(&emulation->versions.items[i]);
    free(emulation->versions.items);
    free(emulation);
}

// ---- Running

static void set_buttons(Emulation *emulation, unsigned held)
{
    emulation->mouse_buttons = held;
    ocs_set_mouse_buttons(emulation->machine, held);
}

void emulation_input(Emulation *emulation, InputEvent event)
{
    ocs_machine *machine = emulation->machine;
    int32_t value = event.value;
    switch (event.kind) {
    case INPUT_KEY_DOWN: ocs_set_key(machine, (uint8_t)value, true); break;
    case INPUT_KEY_UP: ocs_set_key(machine, (uint8_t)value, false); break;
    case INPUT_MOUSE_X: ocs_move_mouse(machine, value, 0); break;
    case INPUT_MOUSE_Y: ocs_move_mouse(machine, 0, value); break;
    case INPUT_MOUSE_PRESS: set_buttons(emulation, emulation->mouse_buttons | value); break;
    case INPUT_MOUSE_RELEASE: set_buttons(emulation, emulation->mouse_buttons & ~value); break;
    case INPUT_JOYSTICK: ocs_set_joystick(machine, value); break;
    case INPUT_DISK: swap_disk(emulation, value); break;
    case INPUT_RESET: ocs_reset(machine); break;
    }
}

void emulation_begin_frame(Emulation *emulation)
{
    const InputScript *script = &emulation->options->script;
    while (emulation->next_event < script->count &&
           script->items[emulation->next_event].frame <= emulation->frame)
        emulation_input(emulation, script->items[emulation->next_event++]);
    emulation->input_frame = ++emulation->frame;
    emulation->frame_is_begun = true;
}

ocs_status emulation_run_frame(Emulation *emulation)
{
    emulation_begin_frame(emulation);
    emulation->frame_is_begun = false;
    return ocs_run_frame(emulation->machine);
}

const char *emulation_name(const Emulation *emulation)
{
    const Program *program = &emulation->program;
    if (program->executable_path)
        return program->executable_path;
    if (program->disks.count > 0)
        return program->disks.items[0].path;
    return emulation->options->rom ? emulation->options->rom : "the built-in ROM";
}

void emulation_report_warning(Emulation *emulation)
{
    const char *warning = ocs_warning_text(emulation->machine);
    if (warning && !emulation->warned)
        report("%s: %s", emulation_name(emulation), warning);
    emulation->warned = warning;
}

void emulation_describe_status(const Emulation *emulation, Error *line)
{
    error_set(line, "%s: frame %lld: %s", emulation_name(emulation),
              (long long)emulation->frame - 1, ocs_status_text(emulation->machine));
}
