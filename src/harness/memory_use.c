#include "harness/memory_use.h"

#include "core/machine/machine.h"
#include "debug/inspect/exec.h"

#include <inttypes.h>
#include <string.h>

static void add_bytes(int64_t *totals, uint32_t address, uint32_t size)
{
    totals[MEMORY_CHIP] += address < FAST_RAM_START ? size : 0;
    totals[MEMORY_ALL] += size;
}

// False if there is no exec, or its list is damaged.
static bool read_free_memory(const ocs_machine *machine, int64_t *totals)
{
    ExecRegions regions = exec_regions(machine);
    for (unsigned i = 0; i < regions.count; i++)
        add_bytes(totals, regions.items[i].lower, regions.items[i].free);
    return regions.count > 0;
}

static void take_baseline(MemoryUse *use, const ocs_machine *machine, const int64_t *unused)
{
    const HostPort *port = &machine->host_port;
    memcpy(use->without_program, unused, sizeof use->without_program);
    for (uint32_t i = 0; i < port->hunk_count; i++)
        add_bytes(use->without_program, port->hunks[i].address, port->hunks[i].size);
    use->known = true;
}

void memory_use_instruction(MemoryUse *use, const ocs_machine *machine, uint32_t pc)
{
    bool was_in_rom = use->in_rom;
    use->in_rom = machine->memory.kind[page_of(pc)] == PAGE_ROM;
    int64_t unused[MEMORY_KINDS] = {0};
    if (use->in_rom || !was_in_rom || machine->awaits_program || !read_free_memory(machine, unused))
        return;
    if (!use->known)
        take_baseline(use, machine, unused);
    for (int kind = 0; kind < MEMORY_KINDS; kind++) {
        use->now[kind] = use->without_program[kind] - unused[kind];
        use->frame_peak[kind] = MAX(use->frame_peak[kind], use->now[kind]);
    }
}

void memory_use_begin_frame(MemoryUse *use)
{
    memcpy(use->frame_peak, use->now, sizeof use->now);
}

void memory_peak_frame(MemoryPeak *peak, const MemoryUse *use, int64_t frame)
{
    for (int kind = 0; kind < MEMORY_KINDS; kind++) {
        if (use->frame_peak[kind] > peak->bytes[kind]) {
            peak->bytes[kind] = use->frame_peak[kind];
            peak->frame[kind] = frame;
        }
    }
}

void memory_peak_finish(const MemoryPeak *peak, const MemoryUse *use, const Part *part,
                        Result *result)
{
    static const char *const names[] = {"chip RAM", "memory"}, *const keys[] = {"max-chip",
                                                                                "max-memory"};
    const uint32_t limits[] = {part->max_chip, part->max_memory};
    for (int kind = 0; kind < MEMORY_KINDS; kind++) {
        if (!limits[kind])
            continue;
        bool within = peak->bytes[kind] <= limits[kind];
        Error line;
        if (use->known)
            error_set(
                &line, "%" PRId64 " bytes (%" PRId64 "K) of %s in frame %" PRId64 ", %s %s %gK",
                peak->bytes[kind], (peak->bytes[kind] + 1023) / 1024, names[kind],
                peak->frame[kind], within ? "within" : "over", keys[kind], limits[kind] / 1024.0);
        else
            error_set(&line, "%s cannot be measured: the ROM has no exec memory list", keys[kind]);
        result_add(result, use->known && within ? NOTE_PASS : NOTE_FAILURE, part->heading->value,
                   line.text);
    }
}
