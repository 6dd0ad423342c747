#include "session/watch.h"

static const double seconds_between_looks = 0.1;

// 0 while a file is missing.
static uint64_t combined_stamp(const Watch *watch)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < watch->paths.count; i++) {
        uint64_t stamp = file_info(watch->paths.items[i]).stamp;
        if (!stamp)
            return 0;
        sum += stamp;
    }
    return sum;
}

static void add_path(Watch *watch, const char *path)
{
    if (path)
        string_list_add(&watch->paths, string_copy(path));
}

void watch_set(Watch *watch, PathList paths, const MachineOptions *options)
{
    watch_free(watch);
    for (size_t i = 0; i < paths.count; i++)
        add_path(watch, paths.items[i]);
    watch->program_paths = paths.count;
    add_path(watch, options->rom);
    add_path(watch, options->ext_rom);
    watch->loaded_stamp = watch->seen_stamp = combined_stamp(watch);
}

void watch_free(Watch *watch)
{
    string_list_free(&watch->paths);
    *watch = (Watch){0};
}

PathList watch_program_paths(const Watch *watch)
{
    return (PathList){(const char **)watch->paths.items, watch->program_paths};
}

bool watch_changed(Watch *watch, double now)
{
    if (now < watch->next_look_at)
        return false;
    watch->next_look_at = now + seconds_between_looks;
    uint64_t stamp = combined_stamp(watch);
    bool settled = stamp != 0 && stamp == watch->seen_stamp;
    watch->seen_stamp = stamp;
    if (!settled || stamp == watch->loaded_stamp)
        return false;
    watch->loaded_stamp = stamp;
    return true;
}
