#include "debug/profile/memory_meter.h"

#include "debug/hazards/free_list.h"
#include "debug/hazards/transfers.h"
#include "debug/inspect/exec.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum { GRAIN = 8 }; // in which exec gives memory out

typedef enum { GRAIN_OF_SYSTEM, GRAIN_AVAILABLE, GRAIN_COUNTED } GrainState;
typedef int64_t ByKind[MEMORY_KINDS];

struct MemoryMeter {
    ocs_machine *machine;
    bool in_rom;
    FreeList free;
    Span last_held;
    ByKind without_program; // what would be free
    ByKind held, taken, overwritten;
    MemoryReading peak;
    uint8_t grains[]; // a GrainState, by the offset in RAM
};

static void add_bytes(ByKind totals, uint32_t address, uint32_t size)
{
    totals[MEMORY_CHIP] += address < FAST_RAM_START ? size : 0;
    totals[MEMORY_ALL] += size;
}

static void raise_peak(MemoryMeter *meter)
{
    for (int kind = 0; kind < MEMORY_KINDS; kind++) {
        int64_t unasked =
            meter->taken[MEMORY_ALL] ? meter->taken[kind] + meter->overwritten[kind] : 0;
        meter->peak.unasked[kind] = unasked;
        meter->peak.bytes[kind] = MAX(meter->peak.bytes[kind], meter->held[kind] + unasked);
    }
}

// ---- What the program holds

static void make_available(MemoryMeter *meter, Span span)
{
    for (uint32_t at = span.start; span_holds(span, at) && is_ram(meter->machine, at); at += GRAIN)
        meter->grains[ram_offset(meter->machine, at) / GRAIN] = GRAIN_AVAILABLE;
}

static void take_baseline(MemoryMeter *meter, const ByKind unused)
{
    const HostPort *port = &meter->machine->host_port;
    memcpy(meter->without_program, unused, sizeof(ByKind));
    for (uint32_t i = 0; i < port->hunk_count; i++) {
        add_bytes(meter->without_program, port->hunks[i].address, port->hunks[i].size);
        make_available(meter, (Span){port->hunks[i].address, port->hunks[i].size});
    }
    for (unsigned i = 0; i < meter->free.count; i++)
        make_available(meter, meter->free.spans[i]);
    meter->peak.known = true;
}

static void read_exec(MemoryMeter *meter)
{
    ExecRegions regions = exec_regions(meter->machine);
    if (regions.count == 0)
        return;
    ByKind unused = {0};
    for (unsigned i = 0; i < regions.count; i++)
        add_bytes(unused, regions.items[i].lower, regions.items[i].free);
    FreeList list;
    if (free_list_read(&list, meter->machine))
        meter->free = list;
    meter->last_held.size = 0;
    if (!meter->peak.known)
        take_baseline(meter, unused);
    raise_peak(meter);
    for (int kind = 0; kind < MEMORY_KINDS; kind++)
        meter->held[kind] = meter->without_program[kind] - unused[kind];
    raise_peak(meter);
}

// ---- What it takes

static void touch(MemoryMeter *meter, uint32_t address)
{
    if (!meter->peak.known || !is_ram(meter->machine, address))
        return;
    uint32_t offset = ram_offset(meter->machine, address);
    uint8_t *grain = &meter->grains[offset / GRAIN];
    address = address < FAST_RAM_START ? offset : address; // chip RAM repeats
    Span around;
    if (*grain == GRAIN_COUNTED ||
        (*grain == GRAIN_AVAILABLE && span_holds(meter->last_held, address)))
        return;
    if (*grain == GRAIN_AVAILABLE && !free_list_holds(&meter->free, address, &around)) {
        meter->last_held = around;
        return;
    }
    add_bytes(*grain == GRAIN_AVAILABLE ? meter->taken : meter->overwritten, address, GRAIN);
    *grain = GRAIN_COUNTED;
}

static void touch_by_dma(MemoryMeter *meter, Span span)
{
    for (uint32_t at = span.start & -(uint32_t)GRAIN; (int32_t)(span_end(span) - at) > 0;
         at += GRAIN)
        touch(meter, at & (meter->machine->config.chip_size - 1));
}

static void on_cpu_access(void *context, CpuAccess access)
{
    MemoryMeter *meter = context;
    const ocs_machine *machine = meter->machine;
    bool was_in_rom = meter->in_rom;
    meter->in_rom = is_rom(machine, machine->cpu.instruction_pc) || machine->awaits_program;
    if (meter->in_rom)
        return;
    if (was_in_rom)
        read_exec(meter);
    if (access.kind == ACCESS_WRITE)
        touch(meter, access.address);
}

static void on_register_write(void *context, unsigned reg, uint16_t value, Clock now)
{
    (void)now;
    MemoryMeter *meter = context;
    const Agnus *agnus = &meter->machine->agnus;
    if (!(value & DSKLEN_WRITE))
        touch_by_dma(meter, disk_buffer_at_start(meter->machine, reg, value));
    if (!starts_blit(agnus, reg))
        return;
    Blitter blit = blit_at_start(agnus, reg, value);
    for (unsigned row = 0; !blit.line_mode && blit_uses(&blit, CHANNEL_D) && row < blit.height;
         row++)
        touch_by_dma(meter, blit_row(&blit, CHANNEL_D, row));
}

// ---- Life

MemoryMeter *memory_meter_create(ocs_machine *machine)
{
    MemoryMeter *meter = memory_allocate(sizeof *meter + ram_size(machine) / GRAIN);
    meter->machine = machine;
    return meter;
}

void memory_meter_free(MemoryMeter *meter)
{
    free(meter);
}

Observer memory_meter_observer(MemoryMeter *meter)
{
    return (Observer){
        .cpu_access = on_cpu_access, .register_write = on_register_write, .context = meter};
}

MemoryReading memory_meter_take_peak(MemoryMeter *meter)
{
    raise_peak(meter);
    MemoryReading peak = meter->peak;
    meter->peak = (MemoryReading){.known = peak.known};
    return peak;
}
