#include "harness/first_test.h"

#include "harness/test_file.h"
#include "os/output.h"
#include "session/emulation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char parts[] = "\n"
                            "[checkpoint start]\n"
                            "frame = 100\n"
                            "\n"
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

// Many executables have no suffix, and the folder of goldens cannot have the same name.
static char *default_path(const char *program)
{
    const char *name = path_name(program), *dot = strrchr(name, '.');
    char *stem =
        string_format("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
    bool taken = access(stem, F_OK) == 0 && !path_is_folder(stem);
    char *path = string_format("%s%s" TEST_SUFFIX, stem, taken ? "-frames" : "");
    free(stem);
    return path;
}

// The folder of a file that exists, without links and with a final slash.
static char *real_folder(const char *path)
{
    char *folder = path_folder(path), *real = realpath(folder, NULL);
    char *result = string_format("%s/", real && strcmp(real, "/") != 0 ? real : "");
    free(folder);
    free(real);
    return result;
}

static void write_path(FILE *stream, const char *key, const char *file, const char *test)
{
    if (!file)
        return;
    char *from = real_folder(test), *to = real_folder(file);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    fprintf(stream, "%s = ", key);
    for (const char *slash = from + shared; (slash = strchr(slash, '/')); slash++)
        fputs("../", stream);
    fprintf(stream, "%s%s\n", to + shared, path_name(file));
    free(from);
    free(to);
}

static void write_machine(FILE *stream, const MachineOptions *machine, const char *test)
{
    MachineOptions usual = machine_options_default();
    if (machine->chip_size != usual.chip_size)
        fprintf(stream, "chip = %uK\n", machine->chip_size / 1024);
    if (machine->slow_size != usual.slow_size)
        fprintf(stream, "slow = %uK\n", machine->slow_size / 1024);
    if (machine->fast_size != usual.fast_size)
        fprintf(stream, "fast = %uK\n", machine->fast_size / 1024);
    if (machine->seed != usual.seed)
        fprintf(stream, "seed = %u\n", machine->seed);
    if (machine->member)
        fprintf(stream, "member = %s\n", machine->member);
    fprintf(stream, "%s%s%s", machine->ntsc ? "ntsc = yes\n" : "",
            machine->df1 ? "df1 = yes\n" : "",
            machine->no_debug_trap ? "no-debug-trap = yes\n" : "");
    write_path(stream, "rom", machine->rom, test);
    write_path(stream, "ext-rom", machine->ext_rom, test);
}

static bool check(const char *program, const char *path, const MachineOptions *machine,
                  Error *error)
{
    if (!is_test_name(path))
        return FAIL(error, "%s: a test's name ends in " TEST_SUFFIX, path);
    if (strcmp(program, "-") == 0 || machine->script.count > 0)
        return FAIL(error,
                    "--init takes a file and machine settings; add input to the test afterwards");
    if (access(path, F_OK) == 0)
        return FAIL(error, "%s is already there, and will not be overwritten", path);
    Emulation *emulation = emulation_open((PathList){&program, 1}, machine, error);
    bool usable = emulation != NULL;
    emulation_close(emulation);
    return usable;
}

static bool save(const char *program, const char *path, const MachineOptions *machine, Error *error)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    write_path(stream, "program", program, path);
    write_machine(stream, machine, path);
    fputs(parts, stream);
    fclose(stream);
    bool ok = output_save(path, text, size, error);
    free(text);
    return ok;
}

char *first_test_write(const char *program, const char *path, const MachineOptions *machine,
                       Error *error)
{
    char *test = path ? string_copy(path) : default_path(program);
    if (check(program, test, machine, error) && path_make_folders(test, error) &&
        save(program, test, machine, error))
        return test;
    free(test);
    return NULL;
}
