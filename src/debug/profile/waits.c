#include "debug/profile/waits.h"

#include "debug/hazards/transfers.h"
#include "debug/inspect/peek.h"

#include <string.h>

enum {
    LONGEST_POLLING_PASS = 40,
    LONGEST_COUNTING_PASS = 16,
    DEEPEST_PUSH = 64,
    DRIVE_CONTROL = 0xBFD100
};

static PollSource source_of(PageKind kind, unsigned reg)
{
    if (kind == PAGE_CUSTOM && reg == DMACONR)
        return POLLS_BLITTER;
    bool is_event = reg == VPOSR || reg == VHPOSR || reg == INTREQR;
    return kind == PAGE_CIA || (kind == PAGE_CUSTOM && is_event) ? POLLS_EVENT : POLLS_MEMORY;
}

Touch waits_note_access(WaitFinder *finder, const ocs_machine *machine, CpuAccess access)
{
    Activity *activity = &finder->activity;
    PastStep *step = &finder->steps[activity->instructions % LONGEST_WAIT_PASS];
    PageKind kind = machine->memory.kind[page_of(access.address)];
    unsigned reg = access.address & 0x1FE;
    activity->addresses += hash_number(access.address);
    if (access.kind == ACCESS_READ) {
        step->read = access.address;
        step->source = (uint8_t)source_of(kind, reg);
        activity->blitter_polls += step->source == POLLS_BLITTER;
        activity->polls += step->source == POLLS_EVENT;
        return TOUCH_OTHER;
    }
    step->written = access.address;
    activity->values += hash_number((uint64_t)access.value << 32 | access.address);
    if (kind == PAGE_CUSTOM && starts_blit(&machine->agnus, reg)) {
        activity->blits++;
        return TOUCH_STARTS_BLIT;
    }
    bool is_disk = (kind == PAGE_CUSTOM && reg == DSKLEN) || access.address == DRIVE_CONTROL;
    return is_disk ? TOUCH_DISK : TOUCH_OTHER;
}

// ---- A pass, which is the last `length` steps

static const PastStep *step_back(const WaitFinder *finder, uint32_t back)
{
    return &finder->steps[(finder->activity.instructions - back) % LONGEST_WAIT_PASS];
}

static Site *site_back(const WaitFinder *finder, const CallTree *tree, uint32_t back)
{
    return &tree->sites.items[step_back(finder, back)->site];
}

// Bcc or DBcc, but for BRA, BSR, DBT and DBF.
static bool branches_on_condition(uint16_t opcode)
{
    return (opcode >> 12 == 6 || (opcode & 0xF0F8) == 0x50C8) && (opcode >> 8 & 15) >= 2;
}

static bool is_dbf(uint16_t opcode)
{
    return (opcode & 0xFFF8) == 0x51C8;
}

// Whether the flags that it sets come from its memory operand and constants alone.
static bool only_tests(uint16_t opcode, unsigned changed_registers)
{
    bool is_tst = (opcode & 0xFF00) == 0x4A00, is_cmpi = (opcode & 0xFF00) == 0x0C00;
    bool is_btst = (opcode & 0xFFC0) == 0x0800;
    bool is_load = opcode >> 14 == 0 && opcode >> 12 != 0 && (opcode & 0x1C0) == 0;
    bool is_cmp = (opcode & 0xF100) == 0xB000 && (opcode & 0xC0) != 0xC0;
    return is_tst || is_cmpi || is_btst || is_load ||
           (is_cmp && !(changed_registers >> (opcode >> 9 & 7) & 1));
}

static bool pass_writes(const WaitFinder *finder, uint32_t length, uint32_t address)
{
    for (uint32_t back = 0; back < length; back++)
        if (step_back(finder, back)->written / 2 == address / 2)
            return true;
    return false;
}

static bool tests_outside_value(const WaitFinder *finder, const CallTree *tree, uint32_t length,
                                uint32_t back, unsigned changed_registers)
{
    if (!only_tests(site_back(finder, tree, back)->opcode, changed_registers))
        return false;
    uint32_t address = step_back(finder, back)->read;
    return address && !pass_writes(finder, length, address);
}

static bool has_condition(const WaitFinder *finder, const CallTree *tree, uint32_t length)
{
    for (uint32_t back = 0; back < length; back++)
        if (branches_on_condition(site_back(finder, tree, back)->opcode))
            return true;
    return false;
}

static bool only_others_can_end_it(const WaitFinder *finder, const CallTree *tree, uint32_t length,
                                   const uint32_t *registers_before)
{
    unsigned changed = 0;
    for (unsigned i = 0; i < 8; i++)
        changed |= (unsigned)(registers_before[i] != tree->machine->cpu.r[i]) << i;
    for (uint32_t back = 0; back < length; back++) {
        uint16_t opcode = site_back(finder, tree, back)->opcode;
        if (is_dbf(opcode) || (branches_on_condition(opcode) &&
                               !tests_outside_value(finder, tree, length, back + 1, changed)))
            return false;
    }
    return true;
}

static bool pass_waits(const WaitFinder *finder, const CallTree *tree, const LoopHead *head,
                       const Activity *pass)
{
    uint32_t length = pass->instructions;
    if (length >= LONGEST_WAIT_PASS || pass->blits || pass->addresses != head->last_pass.addresses)
        return false;
    if (pass->values == head->last_pass.values &&
        memcmp(head->registers, tree->machine->cpu.r, sizeof head->registers) == 0)
        return true;
    if (length > LONGEST_POLLING_PASS || !has_condition(finder, tree, length))
        return false;
    return pass->polls || pass->blitter_polls ||
           (length <= LONGEST_COUNTING_PASS &&
            only_others_can_end_it(finder, tree, length, head->registers));
}

static void mark_pass(const WaitFinder *finder, CallTree *tree, uint32_t length, WaitKind kind)
{
    for (uint32_t back = 0; back < length; back++) {
        Site *site = site_back(finder, tree, back);
        site->wait = site->wait ? site->wait : (uint8_t)kind;
        site->is_beat = false; // it was only the way round a wider wait
    }
}

// A short wait may never go round three times.
static void judge_first_pass(const WaitFinder *finder, CallTree *tree, uint32_t head)
{
    unsigned sources = 0, length = 0;
    bool stops = false;
    uint32_t sp = tree->machine->cpu.r[A7] & ADDRESS_MASK;
    for (const PastStep *step = NULL; !step || step->site != head; length++) {
        step = step_back(finder, length);
        bool is_push = sp - step->written <= DEEPEST_PUSH;
        if ((step->written && !is_push) || length == LONGEST_COUNTING_PASS)
            return;
        sources |= 1U << step->source;
        stops |= tree->sites.items[step->site].opcode == OPCODE_STOP;
    }
    bool only_polls = !(sources >> POLLS_MEMORY & 1) && sources >> POLLS_BLITTER;
    if (stops || (only_polls && has_condition(finder, tree, length)))
        mark_pass(finder, tree, length,
                  stops || sources >> POLLS_EVENT ? WAIT_EVENT : WAIT_BLITTER);
}

static LoopHead *find_head(WaitFinder *finder, uint32_t site)
{
    for (LoopHead *head = finder->heads; head < finder->heads + KEPT_LOOP_HEADS; head++)
        if (head->site == site)
            return head;
    LoopHead *head = &finder->heads[finder->oldest_head++ % KEPT_LOOP_HEADS];
    head->site = site;
    head->then = finder->activity;
    return head;
}

bool waits_note_loop(WaitFinder *finder, CallTree *tree, uint32_t site)
{
    LoopHead *head = find_head(finder, site);
    const Activity *now = &finder->activity, *then = &head->then;
    Activity pass = {now->instructions - then->instructions,
                     now->addresses - then->addresses,
                     now->values - then->values,
                     now->polls - then->polls,
                     now->blitter_polls - then->blitter_polls,
                     now->blits - then->blits};
    bool is_known = now->instructions - finder->last_work >= pass.instructions;
    if (pass.instructions != head->last_pass.instructions || pass.instructions == 0)
        judge_first_pass(finder, tree, site);
    else if (!is_known && pass_waits(finder, tree, head, &pass))
        mark_pass(finder, tree, pass.instructions,
                  pass.blitter_polls && !pass.polls ? WAIT_BLITTER : WAIT_EVENT);
    head->then = *now;
    head->last_pass = pass;
    if (!is_known)
        memcpy(head->registers, tree->machine->cpu.r, sizeof head->registers);
    return tree->sites.items[site].wait;
}

void waits_note_cause(const WaitFinder *finder, CallTree *tree, bool was_blit)
{
    for (uint32_t back = 0; back < LONGEST_WAIT_PASS; back++) {
        Site *site = site_back(finder, tree, back);
        if (site->wait < WAIT_EVENT)
            return;
        site->wait = was_blit ? WAIT_BLITTER_EVENT : WAIT_EVENT;
    }
}
