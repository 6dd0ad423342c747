#include "session/watch.h"

#include "os/file.h"

#include <stdlib.h>
#include <string.h>

static const double seconds_between_looks = 0.1;

bool watch_check(PathList paths, const MachineOptions *options, Error *error)
{
    if (paths.count == 0 && !options->rom)
        return FAIL(error, "--watch needs a FILE to watch");
    for (size_t i = 0; i < paths.count; i++)
        if (strcmp(paths.items[i], "-") == 0)
            return FAIL(error, "--watch cannot watch standard input");
    return !options->save_disks ||
           FAIL(error, "--save-disks would overwrite the new builds that --watch waits for");
}

static void add_file(Watch *watch, const char *path, bool is_needed)
{
    if (!path)
        return;
    uint64_t stamp = file_info(path).stamp;
    WatchedFile file = {string_copy(path), stamp, stamp, is_needed};
    LIST_APPEND(watch, file);
}

void watch_add_program(Watch *watch, PathList paths, const Emulation *emulation)
{
    for (size_t i = 0; i < paths.count; i++)
        add_file(watch, paths.items[i], true);
    add_file(watch, emulation->options->rom, true);
    add_file(watch, emulation->options->ext_rom, true);
    const SymbolInputs *symbols = &emulation->program.symbols;
    for (size_t i = 0; i < symbols->count; i++)
        add_file(watch, symbols->items[i].path, !symbols->items[i].is_unasked);
}

void watch_forget_guests_files(Watch *watch)
{
    for (; watch->guests_files > 0; watch->guests_files--)
        free(watch->items[--watch->count].path);
}

void watch_free(Watch *watch)
{
    watch->guests_files = watch->count;
    watch_forget_guests_files(watch);
    free(watch->items);
    *watch = (Watch){0};
}

bool watch_changed(Watch *watch, const Emulation *emulation, double now)
{
    if (now < watch->next_look_at)
        return false;
    watch->next_look_at = now + seconds_between_looks;
    const StringList *read = &emulation->program.folder.host_files;
    while (watch->guests_files < read->count)
        add_file(watch, read->items[watch->guests_files++], false);

    bool settled = true, changed = false;
    for (WatchedFile *file = watch->items; file != watch->items + watch->count; file++) {
        uint64_t stamp = file_info(file->path).stamp;
        settled &= stamp == file->seen_stamp && (stamp || !file->is_needed);
        changed |= stamp != file->loaded_stamp;
        settled = settled && (stamp == file->loaded_stamp || !file_is_held_by_writer(file->path));
        file->seen_stamp = stamp;
    }
    for (size_t i = 0; settled && i < watch->count; i++)
        watch->items[i].loaded_stamp = watch->items[i].seen_stamp;
    return settled && changed;
}
