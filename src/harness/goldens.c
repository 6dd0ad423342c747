#include "harness/goldens.h"

#include "formats/picture.h"
#include "util/strings.h"

#include <ctype.h>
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

bool folder_paths(const char *folder, StringList *paths, Error *error)
{
    StringList names = {0};
    bool ok = folder_list(folder, &names, error);
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.')
            string_list_add(paths, path_join(folder, names.items[i]));
    string_list_free(&names);
    return ok;
}

static bool has_golden_name(const char *path)
{
    return (string_ends(path, ".png") || string_ends(path, ".wav")) &&
           !string_matches("*.actual.???", path) && !string_ends(path, ".diff.png");
}

bool golden_picture_fits(const char *path)
{
    Bytes file = {0};
    int width = 0, height = 0;
    file_peek(path, &file, &(Error){0});
    picture_measure_png(file, &width, &height);
    bytes_free(&file);
    return width == OCS_FIELD_WIDTH &&
           (height == 2 * OCS_PAL_FIELD_HEIGHT || height == 2 * OCS_NTSC_FIELD_HEIGHT);
}

bool goldens_have_test(const char *folder)
{
    char *lower = string_format("%s" TEST_SUFFIX, folder),
         *upper = string_format("%s.TEST", folder);
    bool found = file_info(lower).kind == ENTRY_FILE || file_info(upper).kind == ENTRY_FILE;
    free(lower);
    free(upper);
    return found;
}

const char *golden_guard_rule(const char *path)
{
    char *folder = path_folder(path), *above = path_folder(folder);
    bool is_golden =
        has_golden_name(path) && (goldens_have_test(folder) ||
                                  (isdigit((uint8_t)*path_name(path)) && goldens_have_test(above)));
    free(folder);
    free(above);
    return is_golden ? "a golden" : NULL;
}

// A run's goldens lie one level down.
static void list_goldens(const char *folder, int levels, StringList *goldens)
{
    StringList paths = {0};
    folder_paths(folder, &paths, &(Error){0});
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (levels > 0 && path_is_folder(path))
            list_goldens(path, levels - 1, goldens);
        else if (has_golden_name(path))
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
    list_goldens(folder, 1, &files);
    for (size_t i = 0; i < files.count; i++)
        if (golden_picture_fits(files.items[i]))
            string_list_add(unused, string_copy(files.items[i]));
    string_list_free(&files);
}
