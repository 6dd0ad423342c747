// Opens an emulation from the host's files.
#include "os/file.h"
#include "session/disk_files.h"

static bool read_rom(const char *path, Bytes *image, Error *error)
{
    return !path || (file_read(path, image, error) &&
                     (image->size > 0 || FAIL(error, "%s: the file is empty", path)));
}

// A file that is named twice is one floppy, unless two drives could hold it at once.
static void find_repeated_disks(SwapList *disks)
{
    for (size_t i = 0; i < disks->count; i++)
        for (size_t j = 0; j < i && !disks->items[i].packed && !disks->items[i].first_naming; j++)
            if (!disks->items[j].packed && file_is_same(disks->items[i].path, disks->items[j].path))
                disks->items[i].first_naming = j + 1;
}

Emulation *emulation_open_program(Program *program, const MachineOptions *options, Error *error)
{
    const char *first_path = program->executable_path;
    if (!first_path)
        first_path = program->disks.count > 0 ? program->disks.items[0].path : options->rom;
    if (!options->df1)
        find_repeated_disks(&program->disks);
    if ((!options->save_disks || disks_check_saveable(&program->disks, error)) &&
        read_rom(options->rom, &program->rom, error) &&
        read_rom(options->ext_rom, &program->ext_rom, error) &&
        symbol_inputs_read(&program->symbols, first_path, &options->symbols, error))
        return emulation_create(program, options, error);
    program_free(program);
    return NULL;
}

Emulation *emulation_open(PathList paths, const MachineOptions *options, Error *error)
{
    Program program;
    if (program_load(&program, paths, options->member, error))
        return emulation_open_program(&program, options, error);
    program_free(&program);
    return NULL;
}
