#include "debug/profile/profiler.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_WORDS = PAGE_BYTES / 2, LONGEST_POLLING_LOOP = 64, UNNAMED_SPOT_BYTES = 256 };

static void count_time(Profiler *profiler)
{
    const ocs_machine *machine = profiler->machine;
    uint32_t clocks = (uint32_t)(machine->agnus.clock - profiler->counted_to);
    profiler->counted_to = machine->agnus.clock;
    if (profiler->in_partial_frame)
        return;
    uint64_t **page = &profiler->clocks_by_pc[page_of(profiler->pc)];
    if (!*page)
        *page = memory_allocate(PAGE_WORDS * sizeof **page);
    (*page)[profiler->pc / 2 % PAGE_WORDS] += clocks;
    if (machine->agnus.blitter.running)
        return;
    if (machine->cpu.state != M68K_RUNNING || machine->host_port.requests.idle)
        profiler->frame.idle += clocks;
    else
        profiler->loop.clocks += clocks;
}

// A pass through a short loop is idle if it wrote nothing, and either looked at the beam or a CIA,
// or left the registers as they were.
static void end_loop_pass(Profiler *profiler, uint32_t pc)
{
    LoopPass *loop = &profiler->loop;
    const uint32_t *registers = profiler->machine->cpu.r;
    if (pc == loop->start && profiler->pc - pc <= LONGEST_POLLING_LOOP && !loop->wrote &&
        (loop->polled || memcmp(loop->registers, registers, sizeof loop->registers) == 0))
        profiler->frame.idle += loop->clocks;
    *loop = (LoopPass){.start = pc};
    memcpy(loop->registers, registers, sizeof loop->registers);
}

static void on_instruction(void *context)
{
    Profiler *profiler = context;
    uint32_t pc = peek_pc(profiler->machine);
    count_time(profiler);
    if (pc <= profiler->pc)
        end_loop_pass(profiler, pc);
    profiler->pc = pc;
}

static void on_cpu_access(void *context, CpuAccess access)
{
    Profiler *profiler = context;
    PageKind kind = profiler->machine->memory.kind[page_of(access.address)];
    unsigned reg = access.address & 0x1FE;
    profiler->loop.wrote |= access.kind == ACCESS_WRITE;
    profiler->loop.polled |=
        kind == PAGE_CIA || (kind == PAGE_CUSTOM && (reg == VPOSR || reg == VHPOSR));
}

static void on_line(void *context)
{
    Profiler *profiler = context;
    const Agnus *agnus = &profiler->machine->agnus;
    FrameProfile *frame = &profiler->frame;
    count_time(profiler);
    frame->clocks += beam_line_length(&agnus->beam);
    for (int hpos = 0; hpos < beam_line_length(&agnus->beam); hpos++)
        frame->slots[slot_owner_group(agnus->owner[hpos])]++;
    if (agnus->beam.vpos < beam_last_line(&agnus->beam))
        return;
    frame->number = profiler->machine->frame;
    frame->idle = MIN(frame->idle, frame->clocks);
    if (!profiler->in_partial_frame)
        LIST_APPEND(&profiler->frames, *frame);
    profiler->in_partial_frame = false;
    *frame = (FrameProfile){0};
}

Observer profiler_start(Profiler *profiler, ocs_machine *machine)
{
    const Agnus *agnus = &machine->agnus;
    *profiler = (Profiler){
        .machine = machine,
        .in_partial_frame = agnus->beam.vpos != 0 || agnus->clock != agnus->beam.line_start,
        .pc = peek_pc(machine),
        .counted_to = agnus->clock,
    };
    return (Observer){.line = on_line,
                      .instruction = on_instruction,
                      .cpu_access = on_cpu_access,
                      .context = profiler};
}

void profiler_free(Profiler *profiler)
{
    for (unsigned page = 0; page < PAGE_COUNT; page++)
        free(profiler->clocks_by_pc[page]);
    free(profiler->frames.items);
}

static void add_to_spots(HotSpots *spots, const Symbols *symbols, uint32_t pc, uint64_t clocks)
{
    Location at = symbols_locate(symbols, pc);
    HotSpot spot = {at.symbol, pc - (at.symbol ? at.offset : pc % UNNAMED_SPOT_BYTES), 0};
    if (spots->count == 0 || spots->items[spots->count - 1].address != spot.address)
        LIST_APPEND(spots, spot);
    spots->items[spots->count - 1].clocks += clocks;
}

static int hotter_first(const void *left, const void *right)
{
    const HotSpot *a = left, *b = right;
    if (a->clocks != b->clocks)
        return a->clocks > b->clocks ? -1 : 1;
    return a->address < b->address ? -1 : 1;
}

HotSpots profiler_hot_spots(const Profiler *profiler, const Symbols *symbols)
{
    HotSpots spots = {0};
    for (unsigned page = 0; page < PAGE_COUNT; page++) {
        const uint64_t *clocks = profiler->clocks_by_pc[page];
        for (unsigned word = 0; clocks && word < PAGE_WORDS; word++)
            if (clocks[word])
                add_to_spots(&spots, symbols, page * PAGE_BYTES + 2 * word, clocks[word]);
    }
    if (spots.count > 0)
        qsort(spots.items, spots.count, sizeof(HotSpot), hotter_first);
    return spots;
}
