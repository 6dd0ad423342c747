// Races with the blitter, and the memory that each blit reads and writes.
#include "core/base/register_table.h"
#include "debug/hazards/families.h"

#include <stdlib.h>

static unsigned pointer_register(BlitterChannel channel)
{
    return BLTCPTH + 4 * channel;
}

// ---- The CPU in a blit's way

// The words of D, counted in the blit's direction from the start of the row that is being written.
static bool copy_will_write(const Blitter *blit, uint32_t offset, uint32_t mask)
{
    uint32_t done = (uint32_t)blit->row * blit->width + blit->column - blit->d_waiting;
    int64_t row_bytes = 2 * blit->width, passed = 2 * (done % blit->width);
    int64_t at = blit->direction * ((int64_t)offset - (blit->pointer[CHANNEL_D] & mask)) + passed;
    if (at >= passed && at < row_bytes)
        return true;
    int64_t stride = row_bytes + blit->modulo[CHANNEL_D];
    int64_t rows = (int64_t)blit->height - done / blit->width - 1;
    at -= stride < 0 ? rows * stride : stride; // from the lowest of the later rows
    stride = llabs(stride);
    if (rows <= 0 || at < 0)
        return false;
    return at - (stride ? MIN(at / stride, rows - 1) * stride : 0) < row_bytes;
}

static bool line_will_write(Blitter blit, uint32_t offset, uint32_t mask)
{
    for (; blit.row < blit.height; blit.row++) {
        if ((blit.pointer[CHANNEL_D] & mask) == offset)
            return true;
        blitter_step_to_next_dot(&blit);
        blit.pointer[CHANNEL_D] = blit.pointer[CHANNEL_C];
    }
    return false;
}

// ---- A blit that happens to be over

static bool blit_is_over(const Checker *checker)
{
    const Agnus *agnus = &checker->machine->agnus;
    return !agnus->blitter.busy && !blit_is_about_to_start(agnus);
}

// The blitter's speed does not depend on the CPU, so to wait for the beam, a timer or an interrupt
// is as good as to ask the blitter, if that is done by then.
void blits_note_wait(Checker *checker)
{
    if (blit_is_over(checker))
        checker->known->blit.is_unwaited = false;
}

// An operand may be taken for one, which only loses a finding.
static bool may_branch(uint16_t word)
{
    return word >> 12 == 6 || (word & 0xF0C0) == 0x50C0 || word >> 8 == 0x4E;
}

// To ask is not yet to wait: the program must have had a way to act on the answer.
static bool is_unwaited(Checker *checker)
{
    enum { LONGEST_RUN = 256 };
    RunningBlit *running = &checker->known->blit;
    uint32_t pc = checker->machine->cpu.instruction_pc;
    for (uint32_t at = running->asker; running->is_unwaited && at && at != pc; at += 2)
        running->is_unwaited =
            pc - at <= LONGEST_RUN && !may_branch(guest_word(checker->machine, at));
    return running->is_unwaited;
}

void blits_read_device(Checker *checker, CpuAccess access)
{
    enum { CIA_TIMERS = 4 };
    unsigned reg = access.address & (CUSTOM_BYTES - 2);
    bool is_cia = checker->machine->memory.kind[page_of(access.address)] == PAGE_CIA;
    bool has_busy_flag = reg == DMACONR && access.address % 2 == 0;
    bool tells = is_cia ? (access.address >> 8 & 15) >= CIA_TIMERS
                        : has_busy_flag || reg == VPOSR || reg == VHPOSR || reg == INTREQR;
    if (tells && blit_is_over(checker) && is_unwaited(checker))
        checker->known->blit.asker = checker->machine->cpu.instruction_pc;
}

static void raise_unwaited(Checker *checker, Hazard hazard, const char *touch, const char *what)
{
    RunningBlit *running = &checker->known->blit;
    running->is_unwaited = false;
    RAISE(checker, &hazard,
          "The CPU %s %s with nothing having shown that the blit started at %s is over.", touch,
          what, culprit_describe(running->starter, checker->symbols).text);
}

static bool has_written(RunningBlit *running, uint32_t offset, uint32_t mask)
{
    const Blitter *blit = &running->rest;
    if (!blit->line_mode)
        return (offset - running->reach.start) % MAX(abs(blit_stride(blit, CHANNEL_D)), 1) <
               2U * blit->width;
    running->misses++;
    return line_will_write(running->line, offset & ~1U, mask);
}

static void check_finished_blit(Checker *checker, CpuAccess access, uint32_t offset)
{
    enum { MOST_MISSES = 32 }; // each costs a walk along the line
    RunningBlit *running = &checker->known->blit;
    if (blit_is_about_to_start(&checker->machine->agnus))
        return;
    if (!is_unwaited(checker) || running->misses == MOST_MISSES)
        running->reach.size = 0;
    else if (has_written(running, offset, checker->machine->agnus.wiring.address_mask))
        raise_unwaited(checker, hazard_of_cpu(checker, HAZARD_BLIT_UNWAITED, access.address),
                       access.kind == ACCESS_WRITE ? "writes" : "reads",
                       checker_describe(checker, access.address).text);
}

void blits_cpu_access(Checker *checker, CpuAccess access, uint32_t offset)
{
    const Agnus *agnus = &checker->machine->agnus;
    const Blitter *blit = &agnus->blitter;
    RunningBlit *running = &checker->known->blit;
    uint32_t mask = agnus->wiring.address_mask;
    if (access.kind == ACCESS_FETCH &&
        is_one_word_jump(guest_word(checker->machine, access.address - 2)))
        return; // only prefetched
    if (!blit->busy) {
        check_finished_blit(checker, access, offset);
        return;
    }
    if (blit->line_mode ? !line_will_write(*blit, offset & ~1U, mask)
                        : !copy_will_write(blit, offset & ~1U, mask))
        return;
    running->is_unwaited = false;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_BLIT_PENDING, access.address);
    RAISE(checker, &hazard, "The CPU %s %s, which the blit started at %s has yet to write.",
          access.kind == ACCESS_WRITE ? "writes" : "reads",
          checker_describe(checker, access.address).text,
          culprit_describe(running->starter, checker->symbols).text);
}

// ---- A new blit

typedef struct {
    Checker *checker;
    Blitter blit;
    Culprit starter;
    Clock now;
    unsigned sources; // a bit for each channel whose words reach the result
} Start;

// Whether flipping the channel's bit can change what the minterm gives.
static bool reaches_result(const Blitter *blit, BlitterChannel channel)
{
    static const uint8_t terms_without[] = {0x55, 0x33, 0x0F};
    return (blit->bltcon0 ^ blit->bltcon0 >> (1 << channel)) & terms_without[channel];
}

// From the lowest word to the highest, which may lie beyond either end of chip RAM.
static Span reach_of(const Blitter *blit, BlitterChannel channel)
{
    int64_t across = blit->direction * 2 * (blit->width - 1);
    int64_t down = (int64_t)blit_stride(blit, channel) * (blit->height - 1);
    if (blit->line_mode) {
        int64_t most = (int64_t)blit->height * (abs(blit->modulo[CHANNEL_C]) + 2);
        return (Span){(uint32_t)(blit->pointer[CHANNEL_C] - most), (uint32_t)(2 * most + 2)};
    }
    return (Span){(uint32_t)(blit->pointer[channel] + MIN(across, 0) + MIN(down, 0)),
                  (uint32_t)(llabs(across) + llabs(down) + 2)};
}

static bool check_pointer(const Start *start, BlitterChannel channel)
{
    const Blitter *blit = &start->blit;
    unsigned reg = pointer_register(channel);
    if (!dma_check_pointer(start->checker, reg, blit->pointer[channel], start->now))
        return false;
    if (blit->line_mode || channel != CHANNEL_D)
        return true;
    Span reach = reach_of(blit, channel);
    return dma_check_pointer(start->checker, reg, reach.start, start->now) &&
           dma_check_pointer(start->checker, reg, reach.start + reach.size - 2, start->now);
}

static NEVER_INLINE void raise_unwritten(Start *start, BlitterChannel channel, uint32_t offset)
{
    Hazard hazard = dma_hazard(start->checker, HAZARD_UNWRITTEN_DMA, start->starter,
                               pointer_register(channel), offset, start->now);
    if (!system_explains_unwritten(start->checker, hazard))
        RAISE(start->checker, &hazard,
              "The blitter's channel %c reads %s, which nothing has written.", "CBA"[channel],
              checker_describe(start->checker, offset).text);
    start->sources &= ~(1U << channel);
}

// A shifted blit is a word wider than its source, and masks that word out.
static bool is_masked_out(const Blitter *blit, unsigned column)
{
    return (column == 0 && !blit->first_word_mask) ||
           (column + 1 == blit->width && !blit->last_word_mask);
}

// Word by word, since a blit may read what it has just written.
static void walk_copy(Start *start)
{
    const Blitter *blit = &start->blit;
    uint8_t *written = start->checker->known->written;
    uint32_t mask = start->checker->machine->agnus.wiring.address_mask, rows[CHANNEL_COUNT];
    bool writes = blit_uses(blit, CHANNEL_D);
    memcpy(rows, blit->pointer, sizeof rows);
    for (unsigned row = 0; row < blit->height; row++) {
        for (uint32_t column = 0, at = 0; column < blit->width;
             column++, at += 2 * blit->direction) {
            for (unsigned left = start->sources; left; left &= left - 1) {
                BlitterChannel channel = __builtin_ctz(left);
                uint32_t offset = (rows[channel] + at) & mask;
                if (UNLIKELY(!word_is_written(start->checker, offset)) &&
                    !is_masked_out(blit, column))
                    raise_unwritten(start, channel, offset);
            }
            if (writes)
                memset(written + ((rows[CHANNEL_D] + at) & mask), true, 2);
        }
        for (BlitterChannel channel = 0; channel < CHANNEL_COUNT; channel++)
            rows[channel] += (uint32_t)blit_stride(blit, channel);
    }
}

static void check_copy(Start *start)
{
    const Blitter *blit = &start->blit;
    for (BlitterChannel channel = 0; channel < CHANNEL_D; channel++)
        if (blit_uses(blit, channel) && reaches_result(blit, channel) &&
            check_pointer(start, channel))
            start->sources |= 1U << channel;
    if (blit_uses(blit, CHANNEL_D) && check_pointer(start, CHANNEL_D)) {
        Span reach = start->checker->known->blit.reach = reach_of(blit, CHANNEL_D);
        stray_dma_write(start->checker, start->starter, reach, start->now);
    }
    walk_copy(start);
}

// The first dot of a filled polygon's edge is often sent away through D, so C is what counts.
static void check_line(Start *start)
{
    if (blit_uses(&start->blit, CHANNEL_C) && check_pointer(start, CHANNEL_C))
        start->checker->known->blit.reach = reach_of(&start->blit, CHANNEL_C);
}

static void check_start(Checker *checker, Culprit starter, unsigned reg, uint16_t value, Clock now)
{
    Start start = {checker, blit_at_start(&checker->machine->agnus, reg, value), starter, now, 0};
    RunningBlit *running = &checker->known->blit;
    *running = (RunningBlit){.starter = starter,
                             .number = running->number + 2,
                             .rest = start.blit,
                             .line = start.blit,
                             .looked_at = now,
                             .is_unwaited = !starter.is_copper};
    if (!starter.is_copper)
        running->trace = checker_trace(checker);
    (start.blit.line_mode ? check_line : check_copy)(&start);
    if (running->reach.size)
        buffers_check_blit(checker, &start.blit, now);
    else
        running->rest.height = 0; // it writes nothing
}

void blits_register_write(Checker *checker, Culprit writer, unsigned reg, uint16_t value, Clock now)
{
    const Agnus *agnus = &checker->machine->agnus;
    RunningBlit *running = &checker->known->blit;
    const RegisterInfo *info = register_info(reg);
    if (!info->flags || (info->flags & REGISTER_BIG_AGNUS && !agnus_is_8372a(agnus)))
        return;
    if (running->rest.row < running->rest.height)
        fields_follow_blit(checker, now);
    if (running->is_unwaited && !writer.is_copper && blit_is_over(checker) && is_unwaited(checker))
        raise_unwaited(checker, hazard_at(checker, HAZARD_BLIT_UNWAITED, writer, NOWHERE, now),
                       "writes", info->name);
    if (agnus->blitter.busy && !running->disturbed) {
        running->disturbed = true;
        running->is_unwaited = false;
        Hazard hazard = dma_hazard(checker, HAZARD_BLITTER_BUSY, writer, reg, NOWHERE, now);
        RAISE(checker, &hazard, "%s is written while the blit started at %s is in row %u of %u.",
              info->name, culprit_describe(running->starter, checker->symbols).text,
              agnus->blitter.row + 1U, agnus->blitter.height);
    }
    if (starts_blit(agnus, reg))
        check_start(checker, writer, reg, value, now);
}
