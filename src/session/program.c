#include "session/program.h"

#include <stdlib.h>

void program_add_disk(Program *program, const char *path, bool packed, Bytes *image)
{
    SwapDisk disk = {.path = string_copy(path), .packed = packed, .image = *image};
    LIST_APPEND(&program->disks, disk);
    *image = (Bytes){0};
}

void program_free(Program *program)
{
    for (size_t i = 0; i < program->disks.count; i++) {
        free(program->disks.items[i].path);
        bytes_free(&program->disks.items[i].image);
    }
    free(program->disks.items);
    free(program->executable_path);
    bytes_free(&program->executable);
    bytes_free(&program->rom);
    bytes_free(&program->ext_rom);
    folder_free(&program->folder);
    symbol_inputs_free(&program->symbols);
    *program = (Program){0};
}
