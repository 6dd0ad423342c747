#include "harness/goldens.h"

#include "formats/picture.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

char *golden_picture_path(const char *folder, const Part *part, int64_t offset, const char *suffix)
{
    if (part->frames == 1)
        return string_format("%s/%s%s.png", folder, part->name, suffix);
    return string_format("%s/%s/%03" PRId64 "%s.png", folder, part->name, offset, suffix);
}

char *golden_sound_path(const char *folder, const Part *part, const char *suffix)
{
    return string_format("%s/%s%s.wav", folder, part->name, suffix);
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

StringList folder_paths(const char *folder)
{
    StringList paths = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, by_bytes);
    bool here = strcmp(folder, ".") == 0;
    const char *slash = here || !*path_name(folder) ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.')
            string_list_add(&paths, string_format("%s%s%s", here ? "" : folder, slash, name));
        free(entries[i]);
    }
    free(entries);
    return paths;
}

static bool matches(const char *pattern, const char *path)
{
    return fnmatch(pattern, path_name(path), 0) == 0;
}

// A run's goldens lie one level down.
static void list_goldens(const char *folder, int levels, StringList *goldens)
{
    StringList paths = folder_paths(folder);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (levels > 0 && path_is_folder(path))
            list_goldens(path, levels - 1, goldens);
        else if ((matches("*.png", path) || matches("*.wav", path)) &&
                 !matches("*.actual.???", path) && !matches("*.diff.png", path))
            string_list_add(goldens, string_copy(path));
    }
    string_list_free(&paths);
}

static bool part_uses(const Test *test, const Part *part, const char *path)
{
    int64_t offset = part->frames > 1 ? strtoll(path_name(path), NULL, 10) : 0;
    bool wanted =
        part->picture && offset >= 0 && offset < part->frames && offset % part->every == 0;
    char *picture = golden_picture_path(test->stem, part, offset, "");
    char *sound = golden_sound_path(test->stem, part, "");
    bool used = (wanted && strcmp(path, picture) == 0) || (part->sound && strcmp(path, sound) == 0);
    free(picture);
    free(sound);
    return used && part->kind == PART_CHECKPOINT;
}

void goldens_list_unused(const Test *test, StringList *unused)
{
    StringList goldens = {0};
    list_goldens(test->stem, 1, &goldens);
    for (size_t i = 0; i < goldens.count; i++) {
        bool used = false;
        for (size_t part = 0; part < test->parts.count && !used; part++)
            used = part_uses(test, &test->parts.items[part], goldens.items[i]);
        if (!used)
            string_list_add(unused, string_copy(goldens.items[i]));
    }
    string_list_free(&goldens);
}

void goldens_list_orphans(const char *folder, StringList *unused)
{
    StringList files = {0};
    Picture picture = {0};
    list_goldens(folder, 1, &files);
    for (size_t i = 0; i < files.count; i++)
        if (picture_load_png(&picture, files.items[i], &(Error){0}) &&
            picture.width == OCS_FIELD_WIDTH)
            string_list_add(unused, string_copy(files.items[i]));
    picture_free(&picture);
    string_list_free(&files);
}
