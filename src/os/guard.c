#include "os/guard.h"

#include "os/descriptor.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUCKETS = 4096 };

// A path stays an input when a new build takes the file's place. A file stays one under any name.
typedef struct Known {
    char *path;    // real, or "-" for standard input
    FileInfo info; // as it was last read or written
    bool is_input, is_ours, is_held;
    struct Known *next_by_path, *next_by_number;
} Known;

static struct {
    uv_once_t once;
    uv_mutex_t lock;
    Known *by_path[BUCKETS], *by_number[BUCKETS];
    GuardRule *rule;
} guard = {.once = UV_ONCE_INIT};

static void make_lock(void)
{
    if (uv_mutex_init_recursive(&guard.lock) != 0)
        memory_exhausted();
}

static void enter(void)
{
    uv_once(&guard.once, make_lock);
    uv_mutex_lock(&guard.lock);
}

static bool leave(bool result)
{
    uv_mutex_unlock(&guard.lock);
    return result;
}

static bool is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

static FileInfo input_info(const char *path)
{
    return is_standard(path) ? descriptor_info(STDIN_FILENO) : file_info(path);
}

// ---- The tables

static Known **files_numbered(FileInfo info)
{
    return &guard.by_number[info.number % BUCKETS];
}

static Known *find_or_add(const char *path)
{
    uint32_t hash = 0;
    for (const char *letter = path; *letter; letter++)
        hash = hash * 31 + (uint8_t)*letter;
    Known **place = &guard.by_path[hash % BUCKETS];
    while (*place && strcmp((*place)->path, path) != 0)
        place = &(*place)->next_by_path;
    if (!*place) {
        *place = memory_allocate(sizeof **place);
        (*place)->path = string_copy(path);
    }
    return *place;
}

static void set_info(Known *known, FileInfo info)
{
    Known **place = files_numbered(known->info);
    while (*place && *place != known)
        place = &(*place)->next_by_number;
    if (*place)
        *place = known->next_by_number;
    known->info = info;
    known->next_by_number = *files_numbered(info);
    *files_numbered(info) = known;
}

// The number of a deleted file may have gone to another since, so the input is looked at again.
static const Known *input_at(const char *target, FileInfo info)
{
    const Known *known = find_or_add(target);
    if (known->is_input && !is_standard(target))
        return known;
    for (known = *files_numbered(info); known; known = known->next_by_number)
        if (known->is_input && file_info_is_same(info, known->info) &&
            file_info_is_same(info, input_info(known->path)))
            return known;
    return NULL;
}

// ---- Inputs

void guard_protect(const char *path)
{
    FileInfo info = path ? input_info(path) : (FileInfo){0};
    if (info.kind != ENTRY_FILE)
        return;
    char *real = is_standard(path) ? NULL : path_real(path);
    enter();
    Known *known = find_or_add(real ? real : path);
    known->is_ours &= known->info.stamp == info.stamp;
    known->is_input = !known->is_ours;
    set_info(known, info);
    leave(true);
    free(real);
}

void guard_set_rule(GuardRule *rule)
{
    guard.rule = rule;
}

void guard_forget(void)
{
    enter();
    for (size_t i = 0; i < BUCKETS; i++) {
        for (Known *known; (known = guard.by_path[i]); free(known)) {
            guard.by_path[i] = known->next_by_path;
            free(known->path);
        }
        guard.by_number[i] = NULL;
    }
    leave(true);
}

// ---- Outputs

static bool judge(const char *target, const char *name, WriteMode mode, Error *error)
{
    FileInfo info = is_standard(target) ? descriptor_info(STDOUT_FILENO) : file_info(target);
    if (mode == WRITE_NEW)
        return info.kind == ENTRY_MISSING ||
               FAIL(error, "%s is already there, and will not be overwritten", name);
    const Known *input = input_at(target, info);
    if (mode == WRITE_UPDATE)
        return !input || input->info.stamp == info.stamp ||
               FAIL(error, "%s has changed since it was read, and will not be overwritten", name);
    const char *what = input ? "an input" : NULL;
    if (!what && guard.rule && info.kind == ENTRY_FILE && !is_standard(target))
        what = guard.rule(target);
    return !what || FAIL(error, "%s is %s, and will not be overwritten", name, what);
}

bool guard_allows(const char *target, const char *name, WriteMode mode, Error *error)
{
    enter();
    return leave(judge(target, name, mode, error));
}

bool guard_hold(const char *target, const char *name, Error *error)
{
    enter();
    Known *known = find_or_add(target);
    bool was_free = !known->is_held;
    known->is_held = true;
    return leave(was_free || FAIL(error, "two outputs cannot both go to %s", name));
}

void guard_release(const char *target)
{
    enter();
    find_or_add(target)->is_held = false;
    leave(true);
}

void guard_note_written(const char *target, WriteMode mode)
{
    enter();
    Known *known = find_or_add(target);
    known->is_ours = mode != WRITE_UPDATE;
    set_info(known, file_info(target));
    leave(true);
}
