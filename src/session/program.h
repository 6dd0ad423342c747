// What a command's FILE arguments come to once they are unpacked: a swap list of disks, and at most
// one executable with the files beside it.
//
// An archive gives all its disks, in natural order. If none has a boot block it gives its topmost
// executable instead.
#ifndef OCS_HOST_PROGRAM_H
#define OCS_HOST_PROGRAM_H

#include "os/file.h"
#include "session/folder.h"
#include "session/symbol_inputs.h"

typedef struct {
    char *path;
    bool packed; // so the path is not that of the image itself
    Bytes image;
    Bytes written;       // borrowed: the image with the guest's changes, if it has made any
    size_t first_naming; // if the list has this file already, its place there, from 1
} SwapDisk;

static inline Bytes swap_disk_contents(const SwapDisk *disk)
{
    return disk->written.data ? disk->written : disk->image;
}

typedef struct {
    SwapDisk *items;
    size_t count;
} SwapList;

// All zero is no program.
typedef struct {
    SwapList disks;
    char *executable_path; // or NULL
    Bytes executable;
    Folder folder;
    Bytes rom, ext_rom; // empty for the built-in one, and for none
    SymbolInputs symbols;
} Program;

// `member` picks one file from an archive by the end of its path, or is NULL. On failure the
// program must still be freed.
bool program_load(Program *program, PathList paths, const char *member, Error *error);

// Takes over the image.
void program_add_disk(Program *program, const char *path, bool packed, Bytes *image);

void program_free(Program *program);

#endif
