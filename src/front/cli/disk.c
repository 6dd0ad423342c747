// ocsemu disk: makes a bootable disk of a trackmo's script, or of one executable.
#include "core/media/boot_disk.h"
#include "core/media/hunk.h"
#include "front/cli/command.h"
#include "harness/kickstart.h"
#include "ocsemu/ocsemu.h"
#include "os/output.h"
#include "trackmo/trackmo.h"

#include <stdio.h>
#include <string.h>

extern const uint8_t builtin_kernel[];
extern const size_t builtin_kernel_size;

typedef struct {
    const char *output, *programs, *kernel;
    bool map;
} DiskSettings;

enum { SLOW_RAM = 0xC00000 }; // where an A500 has the memory that is not chip memory

static void print_row(FILE *out, const char *name, const Segment pair[POOLS])
{
    fprintf(out, "%-*s", PART_NAME_SIZE / 2, name);
    for (Pool pool = 0; pool < POOLS; pool++)
        fprintf(out, " %4uK at $%06X", kilobytes(segment_size(&pair[pool])),
                pair[pool].address + (pool == POOL_OTHER ? SLOW_RAM : 0));
    fprintf(out, " %5uK", kilobytes(pair[POOL_CHIP].packed_size + pair[POOL_OTHER].packed_size));
}

static void print_map(FILE *out, const Trackmo *trackmo)
{
    fprintf(out, "%-*s %16s %16s %6s  %s\n", PART_NAME_SIZE / 2, "Part", "Chip", "Other", "Packed",
            "Can load");
    for (size_t i = 0; i < trackmo->parts.count; i++) {
        const TrackmoPart *part = &trackmo->parts.items[i];
        if (part->music) {
            print_row(out, "(the tune)", trackmo->tune);
            fputc('\n', out);
        }
        print_row(out, part->name, part->segments);
        if (part->room_after == 0)
            fputs("  at once\n", out);
        else
            fprintf(out, "  after %s\n", trackmo->parts.items[part->room_after - 1].name);
    }
    fprintf(out, "%uK of the disk's 880K\n", kilobytes(trackmo->disk_used));
    fputs("Other is slow memory here. Fast memory comes first, and 1M of chip memory last.\n", out);
}

static void warn(const Trackmo *trackmo)
{
    for (size_t i = 1; i < trackmo->parts.count; i++)
        if (trackmo->parts.items[i].room_after == i)
            report("%s does not fit in memory beside %s, and will load in the dark",
                   trackmo->parts.items[i].name, trackmo->parts.items[i - 1].name);
    if (trackmo->tune_exceeds_range)
        report("the tune has notes beyond ProTracker's three octaves, which will sound wrong");
}

static bool load_kernel(const char *path, Bytes *kernel, Error *error)
{
    if (path)
        return file_read(path, kernel, error);
    *kernel = bytes_copy(builtin_kernel, builtin_kernel_size);
    return true;
}

static bool make_trackmo(const char *path, const DiskSettings *settings, Bytes *adf, Error *error)
{
    Trackmo trackmo;
    Bytes kernel = {0};
    bool ok = trackmo_read(&trackmo, path, settings->programs, error);
    ok = ok && load_kernel(settings->kernel, &kernel, error) &&
         trackmo_build(&trackmo, kernel, adf, error);
    if (ok)
        warn(&trackmo);
    if (ok && settings->map)
        print_map(output_is_stdout(settings->output) ? stderr : stdout, &trackmo);
    bytes_free(&kernel);
    trackmo_free(&trackmo);
    return ok;
}

static bool make_dos_disk(const char *path, Bytes executable, Bytes *adf, Error *error)
{
    HunkFault fault;
    if (!hunk_parse(executable.data, executable.size, (HunkVisitor){0}, &fault))
        return FAIL(error, "%s: %s", path, fault.text);
    if (!suits_kickstart_1(path, executable, error))
        return false;
    if (executable.size > BOOT_DISK_CAPACITY)
        return FAIL(error, "%s: it has %uK, and a disk has room for %dK", path,
                    kilobytes(executable.size), BOOT_DISK_CAPACITY / 1024);
    *adf = (Bytes){memory_allocate(BOOT_DISK_BYTES), BOOT_DISK_BYTES};
    boot_disk_make(adf->data, executable.data, executable.size);
    return true;
}

static bool make_disk(const char *path, const DiskSettings *settings, Bytes *adf, Error *error)
{
    Bytes file;
    if (!file_read(path, &file, error))
        return false;
    bool ok;
    if (ocs_is_executable(file.data, file.size))
        ok = make_dos_disk(path, file, adf, error);
    else if (file.size > 0 && memchr(file.data, 0, file.size))
        ok = FAIL(error, "%s: neither an executable nor a script in UTF-8", path);
    else
        ok = make_trackmo(path, settings, adf, error);
    bytes_free(&file);
    return ok;
}

static bool check_arguments(const Arguments *arguments, Error *error)
{
    const DiskSettings *settings = arguments->settings;
    if (arguments->paths.count != 1 || strcmp(arguments->paths.items[0], "-") == 0)
        return FAIL(error, "disk needs one FILE: an executable, or a script that lists several");
    if (!settings->output)
        return FAIL(error, "disk needs --output FILE");
    return !settings->programs || path_is_folder(settings->programs) ||
           FAIL(error, "--programs: %s is not a folder", settings->programs);
}

static ExitStatus run_disk(const Arguments *arguments, Error *message)
{
    const DiskSettings *settings = arguments->settings;
    Bytes adf = {0};
    bool ok = check_arguments(arguments, message) &&
              make_disk(arguments->paths.items[0], settings, &adf, message) &&
              output_save(settings->output, adf.data, adf.size, message);
    bytes_free(&adf);
    return ok ? STATUS_SUCCESS : STATUS_BAD_INPUT;
}

#define FIELD(name) offsetof(DiskSettings, name)

static const Option options[] = {
    {"output", "FILE", option_parse_path, FIELD(output), "the ADF to write; - is standard output"},
    {"map", NULL, option_parse_switch, FIELD(map), "print where each part lies, and when it loads"},
    {"programs", "DIR", option_parse_path, FIELD(programs),
     "look there first for a script's files"},
    {"kernel", "FILE", option_parse_path, FIELD(kernel), "another build of the trackmo kernel"},
    {0},
};

const Command disk_command = {
    .name = "disk",
    .usage = "FILE --output FILE [FLAG...]",
    .summary = "Make a bootable disk of an executable, or of a trackmo's script",
    .options = options,
    .settings_size = sizeof(DiskSettings),
    .needs_no_machine = true,
    .run = run_disk,
};
