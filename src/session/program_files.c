// Finds the program in a command's FILE arguments.
#include "session/program.h"

#include "core/media/disk_image.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

static int compare_disks(const void *a, const void *b)
{
    return string_compare_naturally(((const SwapDisk *)a)->path, ((const SwapDisk *)b)->path);
}

static bool is_disk(const Member *member)
{
    return member->kind == FILE_SYSTEM_DISK || member->kind == FILE_DATA_DISK;
}

// A disk that is due an hour into the show should not turn out to be damaged then.
static bool check_disk(const SwapDisk *disk, Error *error)
{
    Disk *scratch = memory_allocate(sizeof *scratch);
    ocs_error failure = disk_image_load(scratch, disk->image.data, disk->image.size);
    free(scratch);
    return !failure || FAIL(error, "%s: %s", disk->path, ocs_error_text(failure));
}

static bool take_disks(Program *program, MemberList *members)
{
    SwapList *disks = &program->disks;
    size_t first = disks->count;
    for (Member *member = members->items; member < members->items + members->count; member++)
        if (is_disk(member))
            program_add_disk(program, member->path, member->depth > 0, &member->bytes);
    if (disks->count > first)
        qsort(disks->items + first, disks->count - first, sizeof(SwapDisk), compare_disks);
    return disks->count > first;
}

static bool is_in_archive(const MemberList *members, const Member *member)
{
    return strcmp(member->path, members->items[0].path) != 0;
}

static int count_slashes(const char *path)
{
    int count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

// Libraries and commands are hunk files too, but lie in folders below the program.
static const Member *topmost_executable(const MemberList *members, const Member *except)
{
    const Member *best = NULL;
    for (size_t i = 0; i < members->count; i++) {
        const Member *member = &members->items[i];
        if (member->kind == FILE_EXECUTABLE && member != except &&
            (!best || count_slashes(member->path) < count_slashes(best->path)))
            best = member;
    }
    return best;
}

static bool take_executable(Program *program, MemberList *members, Error *error)
{
    const char *path = members->items[0].path;
    const Member *best = topmost_executable(members, NULL);
    const Member *rival = topmost_executable(members, best);
    if (rival && count_slashes(rival->path) == count_slashes(best->path))
        return FAIL(error,
                    "%s: holds several executables, such as %s and %s; pick one with --member",
                    path, best->path + strlen(path) + 1, rival->path + strlen(path) + 1);
    if (program->executable_path)
        return FAIL(error, "%s: only one executable can run, and %s is one too", best->path,
                    program->executable_path);

    program->executable_path = string_copy(best->path);
    program->executable = bytes_copy(best->bytes.data, best->bytes.size);
    if (is_in_archive(members, best))
        program->folder = folder_in_archive(program->executable_path, members);
    else if (strcmp(path, "-") != 0)
        program->folder = folder_on_host(path);
    return true;
}

static bool path_ends_with(const char *path, const char *name)
{
    size_t length = strlen(path), name_length = strlen(name);
    return length > name_length && path[length - name_length - 1] == '/' &&
           string_equal_any_case(path + length - name_length, name);
}

// The others stay in the list, for an executable to read.
static void keep_only(MemberList *members, const char *name)
{
    for (Member *member = members->items; member < members->items + members->count; member++)
        if (is_in_archive(members, member) && !path_ends_with(member->path, name))
            member->kind = FILE_OTHER;
}

static bool holds(const MemberList *members, FileKind kind)
{
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i].kind == kind)
            return true;
    return false;
}

static bool take_members(Program *program, MemberList *members, const char *name, Error *error)
{
    if (name)
        keep_only(members, name);
    if (holds(members, FILE_EXECUTABLE) && !holds(members, FILE_SYSTEM_DISK))
        return take_executable(program, members, error);
    if (take_disks(program, members))
        return true;

    const char *path = members->items[0].path;
    const Member *innermost = &members->items[members->count - 1];
    if (!holds(members, FILE_ARCHIVE) && innermost->kind == FILE_OTHER)
        return FAIL(error, "%s: %s", path, file_kind_complaint(innermost->bytes));
    return FAIL(error, "%s: holds no disk image or Amiga executable%s%s", path,
                name ? " named " : "", name ? name : "");
}

bool program_load(Program *program, PathList paths, const char *member, Error *error)
{
    *program = (Program){0};
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        MemberList members;
        ok = unpack_file(paths.items[i], &members, error) &&
             take_members(program, &members, member, error);
        member_list_free(&members);
    }
    for (size_t i = 1; ok && i < program->disks.count; i++)
        ok = check_disk(&program->disks.items[i], error);
    // A disk's program sees no host volume, but debug_load and debug_save need the folder.
    const SwapDisk *first = program->executable_path ? NULL : program->disks.items;
    if (ok && first && !first->packed && strcmp(first->path, "-") != 0)
        program->folder = folder_on_host(first->path);
    return ok;
}
