#include "harness/first_test.h"

#include "debug/hazards/liveness.h"
#include "harness/run_length.h"
#include "harness/test_file.h"
#include "os/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_FRAME = 100 };

static const char examples[] = "\n"
                               "; A checkpoint that survives a slower precalc:\n"
                               "; [checkpoint running]\n"
                               "; after-log = precalc done\n"
                               "; frame = 10\n"
                               "\n"
                               "; The bitplanes must change in every frame:\n"
                               "; [budget smooth]\n"
                               "; frame = 100\n"
                               "; frames = 250\n"
                               "; min-rate = 50\n"
                               "; count = bitplanes\n";

static bool can_be_folder(const char *path)
{
    return !path_exists(path) || path_is_folder(path);
}

// Many executables have no suffix, and the folder of goldens cannot have the same name.
static char *default_path(const char *program)
{
    const char *name = path_name(program), *suffix = path_suffix(name);
    char *stem =
        string_slice(name, suffix > name && *suffix ? (size_t)(suffix - name) : strlen(name));
    char *path = string_format("%s%s" TEST_SUFFIX, stem, can_be_folder(stem) ? "" : "-frames");
    free(stem);
    return path;
}

// Without links, and with a final slash.
static char *real_folder(const char *path)
{
    char *folder = path_folder(path), *real = path_real(folder);
    char *result = string_format("%s%s", real ? real : "", real && *path_name(real) ? "/" : "");
    free(folder);
    free(real);
    return result;
}

static char *relative_path(const char *file, const char *test)
{
    char *from = real_folder(test), *to = real_folder(file);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    StringBuilder path = {0};
    for (const char *slash = from + shared; shared && (slash = strchr(slash, '/')); slash++)
        string_add(&path, "../");
    string_add(&path, "%s%s", to + shared, path_name(file));
    free(from);
    free(to);
    return path.text;
}

static bool add_key(StringBuilder *text, Setting setting, const char *test, Error *error)
{
    const char *given = setting.value ? setting.value : "yes";
    char *value =
        test_key_names_file(setting.option) ? relative_path(given, test) : string_copy(given);
    char *quoted = ini_quote(value);
    bool ok = quoted || FAIL(error, "'%s' cannot be written in a test", value);
    string_add(text, "%s = %s\n", setting.option->name, quoted ? quoted : "");
    free(quoted);
    free(value);
    return ok;
}

// Two seconds into the program, or its last frame if it ends before.
static bool choose_frame(const FirstTest *first, int64_t *frame, Error *error)
{
    Emulation *emulation =
        emulation_open((PathList){(const char *[]){first->program}, 1}, first->machine, error);
    if (!emulation)
        return false;
    ocs_set_drawing(emulation->machine, false);
    RunLength length = {.frames = USUAL_FRAME + 1};
    ocs_status status = OCS_RUNNING;
    while (status == OCS_RUNNING && run_length_remains(&length, emulation))
        status = emulation_run_frame(emulation);
    *frame = emulation->frame - 1;
    bool ok =
        status == OCS_RUNNING || (status == OCS_EXITED && !program_has_failed(emulation->machine));
    if (!ok)
        emulation_describe_status(emulation, error);
    ok = ok && run_has_begun(emulation, error);
    emulation_close(emulation);
    return ok;
}

static bool check(const FirstTest *first, const char *path, Error *error)
{
    if (!is_test_name(path))
        return FAIL(error, "%s: a test's name ends in " TEST_SUFFIX, path);
    EntryKind kind = file_info(first->program).kind;
    if (strcmp(first->program, "-") == 0 || kind == ENTRY_PIPE || kind == ENTRY_DEVICE)
        return FAIL(error, "--init needs the program as a file, which the test can read again");
    char *stem = test_stem(path);
    bool ok = can_be_folder(stem) ||
              FAIL(error, "%s is a file, where the goldens of %s would need a folder", stem, path);
    free(stem);
    return ok;
}

static bool reads_back(const FirstTest *first, const char *path, Error *error)
{
    Test test;
    MachineOptions machine = machine_options_default();
    bool ok = test_read(&test, path, (TestDefaults){.machine = &machine}, error) &&
              (file_is_same(test.programs.items[0], first->program) ||
               FAIL(error, "'%s' cannot be written in a test", first->program));
    test_free(&test);
    machine_options_free(&machine);
    if (!ok)
        output_remove(path, WRITE_UPDATE, &(Error){0});
    return ok;
}

static bool save(const FirstTest *first, const char *path, int64_t frame, Error *error)
{
    StringBuilder text = {0};
    bool ok =
        add_key(&text, (Setting){option_find(test_keys, "program"), first->program}, path, error);
    for (size_t i = 0; ok && i < first->count; i++)
        ok = add_key(&text, first->items[i], path, error);
    string_add(&text, "\n[checkpoint start]\nframe = %" PRId64 "\n%s", frame, examples);
    ok = ok && output_save_as(path, WRITE_NEW, text.text, text.length, error);
    free(text.text);
    return ok && reads_back(first, path, error);
}

char *first_test_write(const FirstTest *first, Error *error)
{
    char *path = first->path ? string_copy(first->path) : default_path(first->program);
    int64_t frame;
    if (check(first, path, error) && choose_frame(first, &frame, error) &&
        path_make_folders(path, error) && save(first, path, frame, error))
        return path;
    free(path);
    return NULL;
}
