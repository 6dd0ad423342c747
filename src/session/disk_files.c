#include "session/disk_files.h"

#include "core/base/base.h"
#include "os/file.h"
#include "os/output.h"
#include "session/saved_files.h"

#include <stdlib.h>
#include <string.h>

bool disks_check_saveable(const SwapList *disks, Error *error)
{
    for (size_t i = 0; i < disks->count; i++) {
        const char *path = disks->items[i].path;
        if (disks->items[i].packed || strcmp(path, "-") == 0)
            return FAIL(error, "%s: only a plain disk image file can be saved; unpack it first",
                        path);
        if (file_info(path).kind != ENTRY_FILE)
            return FAIL(error, "%s: a disk from a pipe or a device cannot be saved", path);
        Output trial;
        if (!output_open_as(&trial, path, WRITE_UPDATE, error))
            return false;
        output_abandon(&trial);
    }
    return true;
}

// ---- Which have been written

static bool holds_version(const WrittenDisks *list, const char *path, Bytes written)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].path, path) == 0 && bytes_equal(list->items[i].written, written))
            return true;
    return false;
}

static void add_written(WrittenDisks *list, SwapDisk disk)
{
    if (!disk.written.data || holds_version(list, disk.path, disk.written))
        return;
    disk.path = string_copy(disk.path);
    disk.image = bytes_copy(disk.image.data, disk.image.size);
    disk.written = bytes_copy(disk.written.data, disk.written.size);
    LIST_APPEND(list, disk);
}

// A drive may also hold a disk that is not in the list: the one that boots an executable.
WrittenDisks disks_written(Emulation *emulation)
{
    WrittenDisks list = {0};
    emulation_note_writes(emulation);
    for (size_t i = 0; i < emulation->program.disks.count; i++)
        if (!emulation->program.disks.items[i].first_naming)
            add_written(&list, emulation->program.disks.items[i]);
    for (unsigned drive = 0; drive < OCS_MAX_DRIVES; drive++) {
        if (emulation->in_drive[drive] || !ocs_disk_written(emulation->machine, drive))
            continue;
        Bytes image = emulation_export_disk(emulation, drive);
        add_written(&list, (SwapDisk){(char *)emulation_name(emulation), true, .written = image});
        bytes_free(&image);
    }
    return list;
}

static void free_written(WrittenDisks *list)
{
    for (size_t i = 0; i < list->count; i++)
        bytes_free(&list->items[i].written);
    program_free(&(Program){.disks = *list});
}

void disks_report_dropped(Emulation *emulation)
{
    WrittenDisks written = disks_written(emulation);
    for (size_t i = 0; i < written.count; i++)
        report("%s: what the program wrote to this disk was dropped%s", written.items[i].path,
               written.items[i].packed || emulation->options->save_disks
                   ? ""
                   : "; --save-disks keeps it");
    free_written(&written);
}

// ---- Keeping them

static bool file_holds(const char *path, Bytes expected)
{
    FileInfo info = file_info(path);
    Bytes found = {0};
    bool same = info.kind == ENTRY_FILE && info.size == expected.size &&
                file_peek(path, &found, &(Error){0}) && bytes_equal(found, expected);
    bytes_free(&found);
    return same;
}

// Returns the name that it took, or NULL. A file that holds the same already will do.
static char *save_in(const char *folder, const SwapDisk *disk, Error *error)
{
    const char *name = strcmp(disk->path, "-") == 0 ? "disk" : path_name(disk->path);
    int stem = (int)(path_suffix(name) - name);
    for (int number = 1;; number++) {
        char *numbered = string_format("%.*s-written-%d.adf", stem, name, number);
        char *path = path_join(folder, numbered);
        free(numbered);
        bool is_free = !path_exists(path) && !path_is_link(path);
        if (is_free ? output_save_as(path, WRITE_NEW, disk->written.data, disk->written.size, error)
                    : file_holds(path, disk->written))
            return path;
        free(path);
        if (is_free)
            return NULL;
    }
}

// The folder of the image, or of the archive that it came from.
static char *folder_beside(const char *path)
{
    char *folder = path_folder(file_info(path).kind == ENTRY_PIPE ? "" : path);
    while (!path_is_folder(folder) && *path_name(folder) && strcmp(folder, ".") != 0) {
        char *above = path_folder(folder);
        free(folder);
        folder = above;
    }
    return folder;
}

static bool save_as_new(const SwapDisk *disk, Error *error)
{
    char *folders[] = {folder_beside(disk->path), string_copy("."), path_of_temporaries()};
    char *path = NULL;
    Error failure;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        path = path ? path : save_in(folders[i], disk, &failure);
        free(folders[i]);
    }
    if (!path)
        return FAIL(error, "%s: what the program wrote is lost: %s", disk->path, failure.text);
    report("what the program wrote to %s is in %s", disk->path, path);
    free(path);
    return true;
}

static bool save_over(const SwapDisk *disk, Error *error)
{
    if (file_holds(disk->path, disk->written))
        return true;
    if (!file_holds(disk->path, disk->image))
        return FAIL(error, "%s has changed since it was read, and will not be overwritten",
                    disk->path);
    guard_protect(disk->path); // it may have been touched
    return output_save_as(disk->path, WRITE_UPDATE, disk->written.data, disk->written.size, error);
}

// The file is now what the disk is measured against.
static void note_saved(Emulation *emulation, const SwapDisk *saved)
{
    for (size_t i = 0; i < emulation->program.disks.count; i++) {
        SwapDisk *disk = &emulation->program.disks.items[i];
        if (strcmp(disk->path, saved->path) == 0 && bytes_equal(disk->written, saved->written)) {
            bytes_free(&disk->image);
            disk->image = bytes_copy(saved->written.data, saved->written.size);
        }
    }
}

// What cannot go over its file goes to a new one, and is a failure all the same.
static bool save(Emulation *emulation, const SwapDisk *disk, Error *error)
{
    if (!emulation->options->save_disks || disk->packed)
        return save_as_new(disk, error);
    bool saved = save_over(disk, error);
    if (saved)
        note_saved(emulation, disk);
    else
        save_as_new(disk, error);
    return saved;
}

bool emulation_save_disks(Emulation *emulation, Error *error)
{
    WrittenDisks written = disks_written(emulation);
    bool ok = saved_files_write(emulation, error);
    for (size_t i = 0; i < written.count; i++)
        ok &= save(emulation, &written.items[i], error);
    free_written(&written);
    return ok;
}

void disks_keep_displaced(Emulation *emulation, WrittenDisks *before)
{
    WrittenDisks now = disks_written(emulation);
    Error error;
    for (const SwapDisk *disk = before->items; disk != before->items + before->count; disk++)
        if (!holds_version(&now, disk->path, disk->written) && !save_as_new(disk, &error))
            report("%s", error.text);
    free_written(&now);
    free_written(before);
}
