// Takes an executable in: checks it, sees that it fits, leaves it where the ROM will find it, and
// knows whether it has begun.
#include "core/machine/host_services.h"
#include "core/media/boot_disk.h"
#include "core/media/hunk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { K = 1024, M = K * K, SEGMENT_OVERHEAD = 8 };
enum { FAST, SLOW, CHIP, REGIONS }; // in the order in which exec tries them

// What the ROM keeps is left out when refusing a program, so that none is refused wrongly, and
// counted generously when giving advice.
enum { SYSTEM_RESERVE = 24 * K };

typedef struct {
    int64_t free[REGIONS];
    uint64_t needed[HUNK_MEMORY_FAST + 1];
    bool fits;
} Fitting;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} File;

static void place_hunk(void *context, HunkSize hunk)
{
    Fitting *fitting = context;
    int64_t size = (int64_t)hunk.size + SEGMENT_OVERHEAD;
    int region = hunk.memory == HUNK_MEMORY_CHIP ? CHIP : FAST;
    int end = hunk.memory == HUNK_MEMORY_FAST ? CHIP : REGIONS;
    while (region < end && fitting->free[region] < size)
        region++;
    if (region < end)
        fitting->free[region] -= size;
    else
        fitting->fits = false;
    fitting->needed[hunk.memory] += hunk.size;
}

static Fitting try_to_fit(File file, const ocs_config *config, int64_t reserve)
{
    Fitting fitting = {.free = {config->fast_size - reserve, config->slow_size - reserve,
                                config->chip_size - reserve},
                       .fits = true};
    hunk_parse(file.bytes, file.size, (HunkVisitor){.size = place_hunk, .context = &fitting},
               &(HunkFault){0});
    return fitting;
}

static void describe_flags(const ocs_config *now, const ocs_config *better, char *text, size_t size)
{
    char fast[24] = "";
    if (better->fast_size != now->fast_size)
        (void)snprintf(fast, sizeof fast, " --fast %uM", better->fast_size / M);
    (void)snprintf(text, size, "use%s%s", better->chip_size != now->chip_size ? " --chip 1M" : "",
                   fast);
}

static void advise(File file, const ocs_config *now, char *text, size_t size)
{
    ocs_config better = *now;
    for (better.chip_size = now->chip_size; better.chip_size <= M; better.chip_size *= 2) {
        for (uint32_t fast = M / 2; fast <= 8 * M; fast *= 2) {
            better.fast_size = MAX(fast < M ? 0 : fast, now->fast_size);
            if (try_to_fit(file, &better, SYSTEM_RESERVE).fits) {
                describe_flags(now, &better, text, size);
                return;
            }
        }
    }
    (void)snprintf(text, size, "not even --chip 1M --fast 8M is enough");
}

static unsigned long long in_k(uint64_t bytes)
{
    return (bytes + K - 1) / K;
}

#define REFUSE(machine, error, ...)                                                                \
    ((void)snprintf((machine)->status_text, sizeof(machine)->status_text, __VA_ARGS__), error)

static ocs_error check(ocs_machine *machine, File file)
{
    HunkFault fault;
    if (!hunk_parse(file.bytes, file.size, (HunkVisitor){0}, &fault))
        return REFUSE(machine, OCS_ERROR_EXECUTABLE, "%s", fault.text);
    Fitting fitting = try_to_fit(file, &machine->config, 0);
    if (fitting.fits)
        return OCS_OK;
    char advice[64];
    advise(file, &machine->config, advice, sizeof advice);
    return REFUSE(machine, OCS_ERROR_TOO_BIG,
                  "the program is too big for this machine: it needs %lluK of chip RAM and %lluK "
                  "of other RAM; %s",
                  in_k(fitting.needed[HUNK_MEMORY_CHIP]),
                  in_k(fitting.needed[HUNK_MEMORY_ANY] + fitting.needed[HUNK_MEMORY_FAST]), advice);
}

static ocs_error insert_boot_disk(ocs_machine *machine, File file)
{
    if (file.size > BOOT_DISK_CAPACITY)
        return REFUSE(machine, OCS_ERROR_TOO_BIG,
                      "with --rom the program must fit on a floppy, which holds %dK, and it has "
                      "%lluK; the built-in ROM has no such limit",
                      BOOT_DISK_CAPACITY / K, in_k(file.size));
    uint8_t *adf = malloc(BOOT_DISK_BYTES);
    if (!adf)
        return OCS_ERROR_NO_MEMORY;
    boot_disk_make(adf, file.bytes, file.size);
    ocs_error error = ocs_insert_disk(machine, 0, adf, BOOT_DISK_BYTES);
    free(adf);
    return error;
}

ocs_error ocs_load_executable(ocs_machine *machine, const char *name, const uint8_t *bytes,
                              size_t size)
{
    ocs_error error = check(machine, (File){bytes, size});
    if (error)
        return error;
    if (machine->config.rom)
        return insert_boot_disk(machine, (File){bytes, size});

    uint8_t *copy = malloc(size);
    if (!copy)
        return OCS_ERROR_NO_MEMORY;
    ocs_unload_executable(machine);
    HostPort *port = &machine->host_port;
    port->executable = memcpy(copy, bytes, size);
    port->executable_size = size;
    host_name_to_guest(name && *name ? name : "program", port->executable_name);
    return OCS_OK;
}

void ocs_unload_executable(ocs_machine *machine)
{
    free(machine->host_port.executable);
    machine->host_port.executable = NULL;
}

// ---- Whether the program has begun

// The shell of any AmigaOS holds the command that it has loaded.
static bool shell_has_command(const ocs_machine *machine)
{
    enum { EXEC_BASE = 4, THIS_TASK = 276, NODE_TYPE = 8, NT_PROCESS = 13, CLI = 172, MODULE = 60 };
    uint32_t task = guest_long(machine, guest_long(machine, EXEC_BASE) + THIS_TASK);
    uint32_t cli = guest_long(machine, task + CLI) << 2;
    return guest_word(machine, task + NODE_TYPE) >> 8 == NT_PROCESS && cli &&
           guest_long(machine, cli + MODULE);
}

// Another ROM does not say when it starts a program. It runs nothing in RAM itself but its jump
// tables, and the standard boot block is over within a line or two.
void executable_watch_for_start(ocs_machine *machine)
{
    enum { JMP = 0x4EF9, ENOUGH_LINES = 4 };
    HostPort *port = &machine->host_port;
    if (!peripherals_disk(&machine->peripherals, 0))
        return;
    bool in_ram = machine->memory.kind[page_of(machine->cpu.instruction_pc)] != PAGE_ROM;
    port->lines_in_ram = in_ram && machine->cpu.ird != JMP ? port->lines_in_ram + 1 : 0;
    port->began = port->lines_in_ram >= ENOUGH_LINES || shell_has_command(machine);
}

bool ocs_still_loading(const ocs_machine *machine)
{
    const HostPort *port = &machine->host_port;
    if (machine->config.rom)
        return !port->began && peripherals_disk(&machine->peripherals, 0);
    return !port->began || (machine->hand_over && port->programs_started <= 1);
}
