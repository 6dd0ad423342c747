#include "session/emulation.h"

#include "os/output.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// ---- Drives

static ocs_error insert_disk(Emulation *emulation, unsigned drive, SwapDisk *disk)
{
    Bytes image = disk->written.data ? disk->written : disk->image;
    emulation->in_drive[drive] = disk;
    return ocs_insert_disk(emulation->machine, drive, image.data, image.size);
}

static void keep_guest_writes(Emulation *emulation)
{
    for (unsigned drive = 0; drive < OCS_MAX_DRIVES; drive++) {
        SwapDisk *disk = emulation->in_drive[drive];
        if (!disk || !ocs_disk_written(emulation->machine, drive))
            continue;
        size_t size = ocs_export_disk(emulation->machine, drive, NULL, 0);
        disk->written = (Bytes){memory_resize(disk->written.data, size), size};
        ocs_export_disk(emulation->machine, drive, disk->written.data, size);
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
    keep_guest_writes(emulation);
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

bool emulation_save_disks(Emulation *emulation, Error *error)
{
    if (!emulation->options->save_disks)
        return true;
    keep_guest_writes(emulation);
    bool ok = true;
    for (size_t i = 0; i < emulation->program.disks.count; i++) {
        const SwapDisk *disk = &emulation->program.disks.items[i];
        if (disk->written.data)
            ok &= output_save_as(disk->path, WRITE_UPDATE, disk->written.data, disk->written.size,
                                 error);
    }
    return ok;
}

// ---- Powering on

static bool read_rom(const char *path, Bytes *image, Error *error)
{
    return !path || (file_read(path, image, error) &&
                     (image->size > 0 || FAIL(error, "%s: the file is empty", path)));
}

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

static bool create_machine(const MachineOptions *options, ocs_machine **machine, Error *error)
{
    Bytes rom = {0}, ext_rom = {0};
    bool ok = read_rom(options->rom, &rom, error) && read_rom(options->ext_rom, &ext_rom, error);
    if (ok) {
        ocs_config config = make_config(options, rom, ext_rom);
        ocs_error failure = ocs_create(&config, machine);
        ok = !failure || explain(failure, options, error);
    }
    bytes_free(&rom);
    bytes_free(&ext_rom);
    return ok;
}

static bool load_executable(Emulation *emulation, Error *error)
{
    Program *program = &emulation->program;
    const char *path = program->executable_path;
    if (!path)
        return true;
    if (emulation->options->rom && program->disks.count > 0)
        return FAIL(error, "%s: with --rom an executable takes DF0, so no disk can be given", path);
    ocs_set_folder(emulation->machine, folder_callbacks(&program->folder));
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
    *emulation = (Emulation){.options = emulation->options, .program = emulation->program};
    for (size_t i = 0; i < emulation->program.disks.count; i++)
        bytes_free(&emulation->program.disks.items[i].written);
    return create_machine(emulation->options, &emulation->machine, error) &&
           fill_drives(emulation, error) && load_executable(emulation, error);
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

// To find out only at the end would lose what the guest has written.
static bool check_saveable(const SwapList *disks, Error *error)
{
    for (size_t i = 0; i < disks->count; i++) {
        const char *path = disks->items[i].path;
        if (disks->items[i].packed || strcmp(path, "-") == 0)
            return FAIL(error, "%s: only a plain disk image file can be saved; unpack it first",
                        path);
        struct stat status;
        if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
            return FAIL(error, "%s: a disk from a pipe or a device cannot be saved", path);
        Output trial;
        if (!output_open_as(&trial, path, WRITE_UPDATE, error))
            return false;
        output_abandon(&trial);
    }
    return true;
}

Emulation *emulation_create(Program *program, const MachineOptions *options, Error *error)
{
    Emulation *emulation = memory_allocate(sizeof *emulation);
    *emulation = (Emulation){.options = options, .program = *program};
    *program = (Program){0};
    const SwapList *disks = &emulation->program.disks;
    if (emulation_check_swaps(emulation, &options->script, error) &&
        (!options->save_disks || check_saveable(disks, error)) &&
        emulation_restart(emulation, error))
        return emulation;
    emulation_close(emulation);
    return NULL;
}

Emulation *emulation_open(PathList paths, const MachineOptions *options, Error *error)
{
    Program program;
    if (program_load(&program, paths, options->member, error))
        return emulation_create(&program, options, error);
    program_free(&program);
    return NULL;
}

void emulation_close(Emulation *emulation)
{
    if (!emulation)
        return;
    ocs_destroy(emulation->machine);
    program_free(&emulation->program);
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
    emulation->frame++;
}

ocs_status emulation_run_frame(Emulation *emulation)
{
    emulation_begin_frame(emulation);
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
