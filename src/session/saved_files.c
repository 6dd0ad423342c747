#include "session/saved_files.h"

#include "core/machine/annotations.h"
#include "os/file.h"
#include "os/output.h"
#include "util/text.h"

#include <stdlib.h>

static bool holds_already(const char *path, const SavedFile *file)
{
    Bytes old = {0};
    bool same =
        file_peek(path, &old, &(Error){0}) && bytes_equal(old, (Bytes){file->bytes, file->size});
    bytes_free(&old);
    return same;
}

// The guest chose the name, so nothing is followed: no link, and no device or pipe.
static bool write_file(const char *folder, const char *path, const SavedFile *file, Error *error)
{
    EntryKind kind = file_info(path).kind;
    if (path_is_link(folder) || path_is_link(path) || (kind != ENTRY_MISSING && kind != ENTRY_FILE))
        return FAIL(error, "%s: the program may save only plain files, and through no link", path);
    if (kind == ENTRY_FILE && holds_already(path, file))
        return true;
    if (!path_make_folders(path, error) || !output_save(path, file->bytes, file->size, error))
        return false;
    report("the program saved %s", path);
    return true;
}

bool saved_files_write(const Emulation *emulation, Error *error)
{
    size_t count;
    const SavedFile *files = annotations_saved_files(emulation->machine, &count);
    const char *home = emulation->program.folder.host_path;
    char *folder = path_join(home ? home : ".", ANNOTATION_FOLDER);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        char *name = text_from_latin1(files[i].name);
        char *path = path_join(folder, name);
        ok &= write_file(folder, path, &files[i], error);
        free(path);
        free(name);
    }
    free(folder);
    return ok;
}
