// Writes that run out of their buffer. A block is a hunk or an allocation, and nothing may run out
// of one. Within a hunk a buffer reaches from one label to the next, but labels also mark the
// planes of one picture and the parts of one table, so there the shape of the whole transfer
// decides.
#include "debug/hazards/families.h"

#include <stdlib.h>

enum { PADDING = 4, LEAST_TURNS = 4, WIDEST_STEP = 1024 };

// Writes that go one way through memory.
typedef struct {
    Span reach;
    bool descends;
    uint32_t turn;  // from one row of a blit, or turn of a loop, to the next
    uint32_t slack; // by which it may stop short of its buffer's end
    bool is_loop;
} Transfer;

// ---- Blocks and buffers

void buffers_note_allocation(Checker *checker, Allocation allocation)
{
    Buffers *buffers = &checker->known->buffers;
    Span span = {allocation.address, (allocation.size + 7) & ~7U};
    for (unsigned i = buffers->allocation_count; i-- > 0;)
        if (span_holds(span, buffers->allocations[i].start) ||
            span_holds(buffers->allocations[i], span.start))
            buffers->allocations[i] = buffers->allocations[--buffers->allocation_count];
    if (allocation.taken && allocation.caller && buffers->allocation_count < MOST_ALLOCATIONS)
        buffers->allocations[buffers->allocation_count++] = span;
    for (Loop *loop = buffers->loops; loop < buffers->loops + LOOP_SLOTS; loop++)
        loop->block.size = 0;
    buffers->recent = (RecentBuffers){0};
}

// A part is looked for where it writes from, once a field.
static void meet_writer(Checker *checker, uint32_t pc)
{
    enum { PAGE = 1024 };
    if (!symbols_are_sought(checker->symbols))
        return;
    Buffers *buffers = &checker->known->buffers;
    buffers->writer = pc &= ADDRESS_MASK;
    uint32_t *met = &buffers->recent.writers[pc / PAGE % RECENT_BUFFERS];
    if (*met != pc / PAGE + 1)
        symbols_notice(checker->symbols, checker->machine, pc);
    *met = pc / PAGE + 1;
}

// Of a part that was found by its content. Only the writer's own count, since another's may be left
// over from before.
static Span section_at(const Checker *checker, uint32_t address)
{
    uint32_t writer = checker->known->buffers.writer;
    const PlacedFile *part = writer ? symbols_locate(checker->symbols, writer).file : NULL;
    for (size_t i = 0; part && part->is_sought && i < part->file.sections.count; i++) {
        const Section *section = &part->file.sections.items[i];
        Span span = {section->address, (section->size + 3) & ~3U};
        if (section->placed && span_holds(span, address))
            return span;
    }
    return (Span){0};
}

// A trackmo that has helped itself to free memory has no more use for what it was given.
static Span block_at(const Checker *checker, uint32_t address)
{
    const HostPort *port = &checker->machine->host_port;
    const Buffers *buffers = &checker->known->buffers;
    Span section = section_at(checker, address);
    if (section.size || (checker->known->free.has_unforgiven && !port->executable))
        return section;
    for (uint32_t i = 0; i < port->hunk_count; i++)
        if (span_holds((Span){port->hunks[i].address, port->hunks[i].size}, address))
            return (Span){port->hunks[i].address, port->hunks[i].size};
    for (unsigned i = 0; i < buffers->allocation_count; i++)
        if (span_holds(buffers->allocations[i], address))
            return buffers->allocations[i];
    return (Span){0};
}

static uint32_t label_before(const Checker *checker, uint32_t address)
{
    Location location = symbols_locate(checker->symbols, address);
    return location.symbol ? address - location.offset : NOWHERE;
}

// The block if it has no labels, and nothing if there is no block.
static Span find_buffer(const Checker *checker, uint32_t address)
{
    Span block = block_at(checker, address);
    uint32_t label = block.size ? label_before(checker, address) : NOWHERE;
    if (!span_holds(block, label))
        return block;
    uint32_t inside = address, end = span_end(block);
    while (end - inside > 1) {
        uint32_t middle = inside + (end - inside) / 2;
        *(label_before(checker, middle) == label ? &inside : &end) = middle;
    }
    return (Span){label, end - label};
}

static Span buffer_at(Checker *checker, uint32_t address)
{
    RecentBuffers *recent = &checker->known->buffers.recent;
    for (unsigned i = 0; i < RECENT_BUFFERS; i++)
        if (span_holds(recent->spans[i], address))
            return recent->spans[i];
    if (!block_at(checker, address).size)
        return (Span){0};
    if (!section_at(checker, address).size)
        symbols_follow(checker->symbols, checker->machine);
    return recent->spans[recent->next++ % RECENT_BUFFERS] = find_buffer(checker, address);
}

// ---- Judging a transfer

static uint32_t first_byte(Transfer transfer)
{
    return transfer.descends ? span_end(transfer.reach) - 1 : transfer.reach.start;
}

static uint32_t last_byte(Transfer transfer)
{
    return transfer.descends ? transfer.reach.start : span_end(transfer.reach) - 1;
}

// The first byte beyond the span, in the transfer's direction.
static uint32_t beyond(Transfer transfer, Span span)
{
    return transfer.descends ? span.start - 1 : span_end(span);
}

static uint32_t distance(uint32_t from, uint32_t to)
{
    return MAX(from, to) - MIN(from, to);
}

static uint32_t spill(Transfer transfer, Span span)
{
    return distance(beyond(transfer, span), last_byte(transfer)) + 1;
}

static bool is_like(Span buffer, Span other)
{
    return distance(buffer.size, other.size) < PADDING;
}

typedef enum { EDGE_UNSEEN, EDGE_ENDS_PICTURE, EDGE_IN_PICTURE } Edge;

static bool is_plane(const Checker *checker, uint32_t address)
{
    return address < checker->machine->config.chip_size &&
           stamp_use(checker->shown.stamps[address / GRAIN]) == USE_PLANE;
}

// What the display makes of the two sides of the buffer's end.
static Edge edge_of(const Checker *checker, Transfer transfer, Span buffer)
{
    enum { HALF_A_LINE = 20, NEXT_LINES = 4 * SHORT_LINE * STAMP_CLOCK };
    uint32_t edge = beyond(transfer, buffer), reach = MAX(transfer.turn / 2, HALF_A_LINE);
    if (edge < reach || (uint64_t)edge + reach >= checker->machine->config.chip_size)
        return EDGE_UNSEEN;
    Stamp below = checker->shown.stamps[(edge - reach) / GRAIN],
          above = checker->shown.stamps[(edge + reach) / GRAIN];
    if (stamp_use(transfer.descends ? above : below) != USE_PLANE)
        return EDGE_UNSEEN;
    return above - below < NEXT_LINES ? EDGE_IN_PICTURE : EDGE_ENDS_PICTURE;
}

// For a transfer that stays in its block, but not in the buffer in which it begins.
static bool overruns_label(Checker *checker, Transfer transfer, Span buffer)
{
    Span hit = buffer_at(checker, last_byte(transfer));
    uint32_t inside = distance(first_byte(transfer), beyond(transfer, buffer));
    uint32_t outside = spill(transfer, buffer);
    Edge edge = edge_of(checker, transfer, buffer);
    // Labels so close are those of interleaved planes, or of a record's fields.
    if (buffer.size < LEAST_TURNS * transfer.turn || edge == EDGE_IN_PICTURE)
        return false;
    if ((transfer.is_loop || edge == EDGE_ENDS_PICTURE) && outside <= transfer.turn &&
        inside >= 8 * transfer.turn)
        return true; // one turn too many
    if (distance(last_byte(transfer), beyond(transfer, hit)) <= transfer.slack + PADDING)
        return false;
    if (2 * inside < buffer.size)
        return span_holds(hit, beyond(transfer, buffer)) &&
               (edge == EDGE_ENDS_PICTURE ||
                (inside >= 4 * outside && inside >= 16 * transfer.turn));
    uint32_t entry = transfer.descends ? span_end(hit) : hit.start;
    return !is_like(buffer, hit) ||
           2 * (distance(entry, last_byte(transfer)) + 1 + transfer.slack) < hit.size;
}

static void judge(Checker *checker, Transfer transfer, Hazard hazard, const char *who)
{
    Span buffer = buffer_at(checker, first_byte(transfer));
    if (!buffer.size || span_holds(buffer, last_byte(transfer)))
        return;
    Span block = block_at(checker, first_byte(transfer));
    // A boot block that has ended the system may clear and fill memory as it likes.
    if (transfer.is_loop && !checker->machine->host_port.hunk_count && !system_is_alive(checker) &&
        !section_at(checker, first_byte(transfer)).size)
        return;
    bool leaves_block = block.size && !span_holds(block, last_byte(transfer));
    if (!leaves_block && (!block.size || !overruns_label(checker, transfer, buffer)))
        return;
    buffer = leaves_block ? block : buffer;
    hazard.address = beyond(transfer, buffer);
    RAISE(checker, &hazard, "%s runs %u bytes %s the %u at %s, %s %s.", who,
          spill(transfer, buffer), transfer.descends ? "below" : "past", buffer.size,
          checker_describe(checker, buffer.start).text,
          leaves_block ? "out of its hunk or allocation and on to" : "into",
          checker_describe(checker, hazard.address).text);
}

// ---- DMA

static Span reach_of_line(Blitter blit)
{
    uint32_t lowest = blit.pointer[CHANNEL_C], highest = lowest;
    for (; ++blit.row < blit.height;) {
        blitter_step_to_next_dot(&blit);
        lowest = MIN(lowest, blit.pointer[CHANNEL_C]);
        highest = MAX(highest, blit.pointer[CHANNEL_C]);
    }
    return (Span){lowest, highest - lowest + 2};
}

// A bob that hangs over the top of a picture belongs to the picture, and not to what lies before.
static bool reaches_into_picture(Checker *checker, Transfer transfer)
{
    uint32_t last = last_byte(transfer);
    if (!is_plane(checker, last) || is_plane(checker, first_byte(transfer)))
        return false;
    return 2 * transfer.reach.size < buffer_at(checker, last).size;
}

// A shifted bob is a word wider than it looks, and writes that word back as it was.
void buffers_check_blit(Checker *checker, const Blitter *blit, Clock now)
{
    const RunningBlit *running = &checker->known->blit;
    BlitterChannel channel = blit->line_mode ? CHANNEL_C : CHANNEL_D;
    meet_writer(checker, checker->machine->cpu.instruction_pc);
    Span buffer = buffer_at(checker, blit->pointer[channel]), reach = running->reach;
    if (buffer.size ? span_holds(buffer, reach.start) && span_holds(buffer, span_end(reach) - 1)
                    : !block_at(checker, span_end(reach) - 1).size)
        return;
    int32_t stride = blit->line_mode ? blit->modulo[CHANNEL_C] : blit_stride(blit, channel);
    Transfer transfer = {.reach = blit->line_mode ? reach_of_line(*blit) : reach,
                         .turn = abs(stride)};
    transfer.descends = distance(blit->pointer[channel], transfer.reach.start) >
                        distance(blit->pointer[channel], span_end(transfer.reach) - 2);
    transfer.slack = blit->line_mode ? 0 : MAX(0, abs(stride) - 2 * blit->width);
    if (blit_uses(blit, CHANNEL_C) && transfer.reach.size > 2) {
        transfer.reach.start += transfer.descends ? 2 : 0;
        transfer.reach.size -= 2;
    }
    transfer.descends ^= reaches_into_picture(checker, transfer);
    judge(checker, transfer,
          dma_hazard(checker, HAZARD_BUFFER_OVERRUN, running->starter, BLTDPTH, NOWHERE, now),
          "The blit");
}

void buffers_check_disk(Checker *checker, Culprit starter, Span buffer, Clock now)
{
    meet_writer(checker, starter.pc);
    judge(checker, (Transfer){.reach = buffer, .turn = 2},
          hazard_at(checker, HAZARD_BUFFER_OVERRUN, starter, NOWHERE, now), "The disk's DMA");
}

// ---- The CPU's loops

static void judge_crossing(Checker *checker, Crossing *crossing)
{
    const Loop *loop = &crossing->loop;
    uint32_t turn = abs(loop->step);
    Transfer transfer = {.descends = loop->last < loop->first, .turn = turn, .is_loop = true};
    // A turn's first write may be the lowest or the highest of several.
    uint32_t lowest = MIN(loop->first, loop->last) - loop->below;
    transfer.reach = (Span){lowest, distance(loop->first, loop->last) + loop->below + loop->above};
    transfer.slack =
        MAX(turn, (uint32_t)abs(loop->jump)) - MIN(turn, (uint32_t)loop->below + loop->above);
    Buffers *buffers = &checker->known->buffers;
    crossing->hazard.place = place_near(&buffers->last_blamed, crossing->hazard.place);
    meet_writer(checker, loop->pc);
    judge(checker, transfer, crossing->hazard, "The loop");
    *crossing = buffers->crossings[--buffers->crossing_count];
}

static Crossing *crossing_of(Buffers *buffers, const Loop *loop)
{
    for (unsigned i = 0; i < buffers->crossing_count; i++)
        if (buffers->crossings[i].loop.pc == loop->pc)
            return &buffers->crossings[i];
    return NULL;
}

// The first instruction of a loop to cross stands for any others.
static NEVER_INLINE void go_outside(Checker *checker, Loop *loop)
{
    Buffers *buffers = &checker->known->buffers;
    Crossing *crossing = crossing_of(buffers, loop);
    if (!loop->has_crossed && !crossing && buffers->crossing_count < MOST_CROSSINGS) {
        crossing = &buffers->crossings[buffers->crossing_count++];
        crossing->hazard = hazard_of_cpu(checker, HAZARD_BUFFER_OVERRUN, NOWHERE);
        crossing->hazard.trace = checker_trace(checker);
        crossing->hazard.is_late = true;
        crossing->level = checker->machine->cpu.interrupt_mask;
    }
    loop->has_crossed = true;
    if (!crossing)
        return;
    crossing->loop = *loop;
    crossing->idle = 0;
    crossing->patience = 100 + 16 * ((buffers->cycles - loop->began) / loop->turns);
}

void buffers_end_line(Checker *checker, bool ends_field)
{
    enum { LEAST_CYCLES = 4 }; // so that time passes for a CPU that is stopped
    Buffers *buffers = &checker->known->buffers;
    bool is_stopped = checker->machine->cpu.state != M68K_RUNNING;
    for (unsigned i = buffers->crossing_count; i-- > 0;) {
        Crossing *crossing = &buffers->crossings[i];
        if (crossing->idle > crossing->patience)
            judge_crossing(checker, crossing);
        else if (checker->machine->cpu.interrupt_mask <= crossing->level || is_stopped)
            crossing->idle += buffers->cycles - buffers->cycles_at_line + LEAST_CYCLES * is_stopped;
    }
    buffers->cycles_at_line = buffers->cycles;
    if (ends_field)
        buffers->recent = (RecentBuffers){0};
}

// A dot that is not clipped. Planes that are not shown yet are told by their size.
static void check_index_into_picture(Checker *checker, unsigned n, uint32_t base, uint32_t address)
{
    enum { LEAST_PICTURE = 1024 };
    if (!is_plane(checker, base) || is_plane(checker, address))
        return;
    Span picture = buffer_at(checker, base);
    if (picture.start != base || picture.size < LEAST_PICTURE || span_holds(picture, address))
        return;
    Span hit = buffer_at(checker, address);
    if (!hit.size || hit.size % picture.size < PADDING ||
        edge_of(checker, (Transfer){.descends = address < base}, picture) != EDGE_ENDS_PICTURE)
        return;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_BUFFER_OVERRUN, address);
    RAISE(checker, &hazard,
          "A%u points at %s, and the index leads out of that picture of %u bytes, to %s.", n - 8,
          checker_describe(checker, base).text, picture.size,
          checker_describe(checker, address).text);
}

// A base register that points at the start of a buffer, with an offset that leads out of its block.
static void check_base(Checker *checker, Loop *loop, uint32_t address)
{
    enum { MODE_DISPLACED = 5, MODE_INDEXED = 6 };
    const M68k *cpu = &checker->machine->cpu;
    bool is_move = cpu->ird >= 0x1000 && cpu->ird < 0x4000;
    unsigned mode = cpu->ird >> (is_move ? 6 : 3) & 7, n = 8 + (cpu->ird >> (is_move ? 9 : 0) & 7);
    uint32_t base = cpu->r[n] & ADDRESS_MASK;
    if ((mode != MODE_DISPLACED && mode != MODE_INDEXED) || n == A7)
        return;
    meet_writer(checker, loop->pc);
    if (!span_holds(loop->block, base))
        loop->block = block_at(checker, base);
    if (mode == MODE_INDEXED && span_holds(loop->block, address))
        check_index_into_picture(checker, n, base, address);
    if (!loop->block.size || span_holds(loop->block, address) || address <= base ||
        buffer_at(checker, base).start != base || is_free_memory(checker, address))
        return;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_BUFFER_OVERRUN, address);
    RAISE(checker, &hazard,
          "A%u points at %s, and the write goes out of that hunk or allocation of %u bytes, to %s.",
          n - 8, checker_describe(checker, base).text, loop->block.size,
          checker_describe(checker, address).text);
}

static bool continues(Loop *loop, int32_t step, uint32_t call)
{
    if (loop->turns == 1)
        loop->is_called = call != loop->call;
    else if (loop->is_called != (call != loop->call))
        return false;
    loop->call = call;
    bool is_plausible = step && abs(step) <= WIDEST_STEP;
    if (loop->turns == 1 && is_plausible)
        loop->step = step;
    // A jump out of the buffer is the way to the next, as a decruncher goes, unless it is a habit.
    bool stays =
        !loop->buffer.size || loop->has_crossed || span_holds(loop->buffer, loop->last + step);
    if (!loop->jump && is_plausible && (int64_t)step * loop->step > 0 && step != loop->step &&
        stays) {
        loop->jump = step;
        return true;
    }
    loop->jumps_again |= step == loop->jump && stays;
    return step && (step == loop->step || (step == loop->jump && loop->jumps_again));
}

static NEVER_INLINE void begin_loop(Checker *checker, Loop *loop, CpuAccess access, uint32_t call)
{
    Buffers *buffers = &checker->known->buffers;
    uint32_t pc = checker->machine->cpu.instruction_pc;
    Crossing *crossing = loop->has_crossed && loop->pc == pc ? crossing_of(buffers, loop) : NULL;
    if (crossing)
        judge_crossing(checker, crossing);
    *loop = (Loop){.pc = pc,
                   .first = access.address,
                   .last = access.address,
                   .turns = 1,
                   .began = buffers->cycles,
                   .call = call,
                   .above = access.size,
                   .block = loop->block};
    check_base(checker, loop, access.address);
}

// Writes that stray in their first few turns are no loop over that buffer.
static NEVER_INLINE void find_loops_buffer(Checker *checker, Loop *loop)
{
    meet_writer(checker, loop->pc);
    Span buffer =
        loop->is_called ? block_at(checker, loop->first) : buffer_at(checker, loop->first);
    loop->buffer = span_holds(buffer, loop->last) ? buffer : (Span){0};
}

void buffers_cpu_write(Checker *checker, CpuAccess access)
{
    Buffers *buffers = &checker->known->buffers;
    const CallStack *calls = &checker->known->calls;
    uint32_t pc = checker->machine->cpu.instruction_pc, address = access.address;
    uint32_t call = calls->top ? (uint32_t)calls->frames[calls->top - 1].entered : 0;
    Loop *loop = &buffers->loops[pc / 2 % LOOP_SLOTS];
    bool is_same_turn = buffers->cycles == buffers->last_write + 1 && loop->pc == pc;
    buffers->last_write = buffers->cycles;
    if (is_same_turn) {
        if (address < loop->last)
            loop->below = MAX(loop->below, (uint8_t)(loop->last - address));
        else
            loop->above = MAX(loop->above, (uint8_t)(address + access.size - loop->last));
    } else if (loop->pc == pc && continues(loop, (int32_t)(address - loop->last), call)) {
        loop->last = address;
        if (++loop->turns == LEAST_TURNS)
            find_loops_buffer(checker, loop);
    } else {
        begin_loop(checker, loop, access, call);
    }
    if (UNLIKELY(loop->buffer.size && !span_holds(loop->buffer, address)))
        go_outside(checker, loop);
}
