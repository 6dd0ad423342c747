#include "debug/hazards/span.h"
#include "debug/inspect/disassembler.h"
#include "debug/profile/accounts.h"

#include <stdlib.h>
#include <string.h>

enum {
    WAKING_INSTRUCTIONS = 12,
    LOADER_STACK = 512,
    POPPED_BYTES = 64,              // A7 further above a call's is being used for something else
    BLIT_ENDS_WAIT = SHORT_LINE,    // an interrupt may have to bring the news
    LONGEST_LINE = 400 * LONG_LINE, // VHPOSW can stretch one
};

static void watch_bus(Profiler *profiler, bool watches)
{
    Observer observer = profiler_observer(profiler);
    if (!watches) {
        observer.data_access = NULL;
        observer.cpu_wait = NULL;
    }
    profiler->accounts->ignores_bus = !watches;
    machine_observe(profiler->accounts->machine, observer);
}

// ---- Booking time

static inline void book_site(Accounts *accounts, Site *site, Clock until)
{
    site->cost.parts[accounts->part] +=
        (uint32_t)(until - accounts->site_since) - accounts->held_up;
    accounts->site_since = until;
    accounts->held_up = 0;
}

static inline void book(Profiler *profiler, Clock until)
{
    Accounts *accounts = profiler->accounts;
    uint32_t clocks = (uint32_t)(until - profiler->now);
    Site *site = &profiler->tree.sites.items[accounts->site];
    book_site(accounts, site, until);
    profiler->total.cpu.parts[accounts->part] += clocks;
    if (accounts->part != PART_IDLE || accounts->blit.runs)
        profiler->total.used += clocks;
    if (accounts->blit.runs)
        profiler->total.blitter += clocks;
    bool in_main = accounts->level == &accounts->levels[ROOT_MAIN];
    if (in_main && accounts->part != PART_IDLE)
        profiler->total.in_main += clocks;
    if (accounts->part == PART_RUNNING) {
        OpenShare *share = periods_share(accounts, site->routine);
        *(in_main ? &share->in_main : &share->in_interrupts) += clocks;
    }
    profiler->now = until;
}

static void turn_to(Profiler *profiler, uint32_t site, CostPart part)
{
    Accounts *accounts = profiler->accounts;
    accounts->site = site;
    accounts->part = part;
    if (LIKELY(!(profiler->detail & KEEP_TIMELINE)))
        return;
    const Site *sites = profiler->tree.sites.items;
    const Turn *last = profiler->turns.count ? TABLE_END(&profiler->turns) - 1 : NULL;
    if (!last || last->part != part || sites[last->site].node != sites[site].node ||
        sites[last->site].routine != sites[site].routine)
        TABLE_ADD(&profiler->turns, (Turn){profiler->now, site, (uint8_t)part});
}

// A timer stands in only for a program that has no interrupt from the beam.
static bool interrupt_may_beat(ocs_machine *machine, unsigned level)
{
    uint16_t enabled = peek_custom(machine, INTENAR), from_beam = enabled & (INT_VERTB | INT_COPER);
    return from_beam ? level == 3 && peek_custom(machine, INTREQR) & from_beam
                     : level == 2 || level == 6;
}

// The CPU decides on an interrupt before the chips have come that far.
static void enter_interrupt(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    book(profiler, MAX(accounts->interrupt_at, accounts->site_since));
    accounts->interrupt_at = CLOCK_NEVER;
    uint32_t root = accounts->calls.vector - M68K_VECTOR_SPURIOUS;
    if (profiler->tree.nodes.items[accounts->node].root == ROOT_MAIN &&
        interrupt_may_beat(accounts->machine, root))
        periods_hear(profiler, BEAT_INTERRUPT, root, accounts->part == PART_IDLE);
    accounts->level = &accounts->levels[root];
    accounts->level->waits_since = 0;
    accounts->level->site = root;
    waits_forget_loops(&accounts->level->finder);
    profiler->tree.nodes.items[root].calls++;
    turn_to(profiler, root, PART_RUNNING);
}

static void book_to_present(Profiler *profiler)
{
    Clock now = profiler->accounts->machine->agnus.clock;
    if (UNLIKELY(profiler->accounts->interrupt_at <= now))
        enter_interrupt(profiler);
    book(profiler, now);
}

// ---- Following calls

static uint32_t node_of(Profiler *profiler, const CallFrame *frame)
{
    Accounts *accounts = profiler->accounts;
    if (!frame)
        return ROOT_MAIN;
    KnownCall *known = &accounts->known[frame - accounts->calls.frames];
    if (known->entered == frame->entered)
        return known->node;
    CallTree *tree = &profiler->tree;
    const CallFrame *outer = call_stack_outer(&accounts->calls, frame);
    uint32_t caller = ROOT_MAIN;
    if (frame->kind == CALL_INTERRUPT)
        caller = frame->vector - M68K_VECTOR_SPURIOUS;
    else if (outer || !is_rom(accounts->machine, frame->from))
        caller = frame->kind == CALL_TASK
                     ? ROOT_MAIN
                     : call_tree_site(tree, node_of(profiler, outer), frame->from);
    *known = (KnownCall){frame->entered, call_tree_node(tree, caller, frame->routine), UINT32_MAX};
    return known->node;
}

static void move_to(Profiler *profiler, const CallFrame *frame)
{
    Accounts *accounts = profiler->accounts;
    accounts->node = node_of(profiler, frame);
    accounts->node_sp = frame ? frame->sp : 0;
    accounts->has_flowed = true;
    accounts->is_steady = false;
}

static const CallFrame *last_frame(const CallStack *calls)
{
    return calls->top ? &calls->frames[calls->top - 1] : NULL;
}

static void note_entry(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    const CallFrame *frame = last_frame(&accounts->calls);
    KnownCall *known = &accounts->known[accounts->calls.top - 1];
    uint32_t from = accounts->node;
    if (frame->kind != CALL_INTERRUPT)
        *known = (KnownCall){frame->entered,
                             call_tree_node(&profiler->tree, accounts->site, frame->routine), 0};
    move_to(profiler, frame);
    known->interrupted = from;
    profiler->tree.nodes.items[accounts->node].calls++;
}

static void on_flow(void *context, M68kFlow flow)
{
    Profiler *profiler = context;
    Accounts *accounts = profiler->accounts;
    CallStack *calls = &accounts->calls;
    if (accounts->awaits_program)
        return;
    if (accounts->interrupt_at != CLOCK_NEVER)
        enter_interrupt(profiler);
    const CallFrame *inner = last_frame(calls);
    KnownCall known = inner ? accounts->known[calls->top - 1] : (KnownCall){0};
    bool may_resume = inner && inner->kind == CALL_INTERRUPT && known.entered == inner->entered &&
                      known.interrupted != UINT32_MAX &&
                      inner->return_pc == (m68k_next_pc(&accounts->machine->cpu) & ADDRESS_MASK);
    call_stack_note_flow(calls, accounts->machine, flow);
    if (flow != FLOW_RETURN) {
        note_entry(profiler);
        return;
    }
    move_to(profiler, last_frame(calls));
    // A routine that uses A7 for data is lost to the call stack when it is interrupted.
    if (may_resume && !last_frame(calls))
        accounts->node = known.interrupted;
}

static void on_exception(void *context, unsigned vector)
{
    Profiler *profiler = context;
    Accounts *accounts = profiler->accounts;
    if (accounts->interrupt_at != CLOCK_NEVER)
        enter_interrupt(profiler);
    accounts->is_steady = false;
    if (accounts->ignores_bus)
        watch_bus(profiler, true);
    call_stack_note_exception(&accounts->calls, vector);
    if (vector > M68K_VECTOR_SPURIOUS && vector < M68K_VECTOR_TRAP_0 && !accounts->awaits_program)
        accounts->interrupt_at = accounts->machine->cpu.clock >> 1;
}

// ---- Beginning, and beginning again

static void begin(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    ocs_machine *machine = accounts->machine;
    profiler->now = accounts->site_since = machine->agnus.clock;
    accounts->held_up = 0;
    accounts->disk_touched = 0;
    accounts->waking = (Waking){0};
    accounts->interrupt_at = CLOCK_NEVER;
    accounts->awaits_program = machine->awaits_program;
    accounts->marked_root = machine->host_port.requests.idle ? ROOT_MAIN + 1 : 0;
    memset(accounts->known, 0, sizeof accounts->known);
    memset(accounts->levels, 0, sizeof accounts->levels);
    symbols_follow(accounts->symbols, machine);
    move_to(profiler, call_stack_top(&accounts->calls, machine));
    accounts->level = &accounts->levels[profiler->tree.nodes.items[accounts->node].root];
    periods_begin(profiler);
    blits_begin(profiler);
    bool runs = machine->cpu.state == M68K_RUNNING && !machine->awaits_program;
    turn_to(profiler,
            machine->awaits_program
                ? ROOT_MAIN
                : call_tree_site(&profiler->tree, accounts->node, peek_pc(machine)),
            runs ? PART_RUNNING : PART_IDLE);
}

static bool is_in_step(const Accounts *accounts)
{
    return (uint64_t)(accounts->machine->agnus.clock - accounts->site_since) < LONGEST_LINE;
}

static void keep_in_step(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    if (LIKELY(is_in_step(accounts)))
        return;
    memset(&accounts->calls, 0, sizeof accounts->calls);
    begin(profiler);
}

// ---- Instructions

static inline uint32_t *short_cut(Site *from, uint32_t pc)
{
    return &from->next[pc - from->pc - 1 >= LONGEST_INSTRUCTION];
}

static inline bool is_site_of(const Accounts *accounts, const Site *site, uint32_t pc)
{
    return site->pc == pc && site->node == accounts->node &&
           site->generation == accounts->symbols->generation;
}

static uint32_t find_site(Profiler *profiler, uint32_t pc)
{
    Accounts *accounts = profiler->accounts;
    CallTree *tree = &profiler->tree;
    uint32_t guess = *short_cut(&tree->sites.items[accounts->site], pc);
    if (LIKELY(is_site_of(accounts, &tree->sites.items[guess], pc)))
        return guess;
    uint32_t found = call_tree_site(tree, accounts->node, pc);
    *short_cut(&tree->sites.items[accounts->site], pc) = found;
    return found;
}

// Idle marks do not cover the interrupts that come between them.
static bool is_marked_idle(Accounts *accounts)
{
    if (LIKELY(!accounts->machine->host_port.requests.idle)) {
        accounts->marked_root = 0;
        return false;
    }
    unsigned root = (unsigned)(accounts->level - accounts->levels) + 1;
    if (!accounts->marked_root)
        accounts->marked_root = root;
    return accounts->marked_root == root;
}

static CostPart part_of(Accounts *accounts, const Site *site)
{
    if (is_marked_idle(accounts))
        return PART_IDLE;
    switch (site->wait) {
    case WAIT_NONE: return PART_RUNNING;
    case WAIT_BLITTER: return accounts->blit.runs ? PART_BLITTER_WAIT : PART_RUNNING;
    case WAIT_BLITTER_EVENT: return accounts->blit.runs ? PART_BLITTER_WAIT : PART_IDLE;
    default: return PART_IDLE;
    }
}

// A loader waits for frames too, but makes no pictures.
static bool is_loader(const Profiler *profiler)
{
    const Accounts *accounts = profiler->accounts;
    return periods_disk_is_busy(profiler) &&
           accounts->machine->cpu.r[A7] - accounts->disk_sp + LOADER_STACK < 2 * LOADER_STACK;
}

// A wait in the ROM ends when the program has the CPU again.
static void end_wait(Profiler *profiler, uint32_t site)
{
    Accounts *accounts = profiler->accounts;
    Level *level = accounts->level;
    if (profiler->tree.sites.items[site].is_in_rom && !rom_is_program(accounts->machine))
        return;
    const BlitAccount *blit = &accounts->blit;
    if (level->needs_to_wait)
        waits_note_cause(&level->finder, &profiler->tree,
                         !blit->runs && blit->since > level->waits_since &&
                             profiler->now - blit->since < BLIT_ENDS_WAIT);
    if (level == &accounts->levels[ROOT_MAIN])
        accounts->waking = (Waking){WAKING_INSTRUCTIONS, site, level->needs_to_wait, false};
    level->waits_since = 0;
    level->needs_to_wait = false;
}

// Where the call of a waiting routine returns, there is a beat even if it took another way, as to
// lend the time to another task.
static void follow_waking(Profiler *profiler, uint32_t index)
{
    Waking *waking = &profiler->accounts->waking;
    Site *sites = profiler->tree.sites.items;
    const CallNode *nodes = profiler->tree.nodes.items;
    int deeper = nodes[sites[index].node].depth - nodes[sites[waking->place].node].depth;
    if (deeper < 0 || sites[index].is_beat) {
        waking->place = index;
        waking->has_returned = true;
    }
    if (!sites[index].is_beat && !sites[index].wait && deeper <= 0 && --waking->patience > 0)
        return;
    sites[waking->place].is_beat = waking->has_returned;
    if (!is_loader(profiler))
        periods_hear(profiler, BEAT_WAKE, waking->place, waking->waited);
    *waking = (Waking){0};
}

static void begin_instruction(Profiler *profiler, uint32_t index)
{
    Accounts *accounts = profiler->accounts;
    Level *level = accounts->level;
    Site *site = &profiler->tree.sites.items[index];
    const Site *before = &profiler->tree.sites.items[level->site];
    uint16_t opcode = accounts->machine->cpu.ir;
    if (UNLIKELY(site->opcode != opcode)) {
        site->opcode = opcode;
        site->wait = opcode == OPCODE_STOP ? WAIT_EVENT : WAIT_NONE;
    }
    bool loops = site->pc <= before->pc && site->node == before->node;
    if (loops)
        waits_note_loop(&level->finder, &profiler->tree, index);
    CostPart part = part_of(accounts, site);
    if (part == PART_IDLE || site->wait >= WAIT_EVENT) {
        level->needs_to_wait |= (loops && level->waits_since) || opcode == OPCODE_STOP;
        level->waits_since = level->waits_since ? level->waits_since : profiler->now;
    } else if (UNLIKELY(level->waits_since)) {
        end_wait(profiler, index);
    }
    if (UNLIKELY((accounts->waking.patience || (site->is_beat && !loops)) &&
                 level == &accounts->levels[ROOT_MAIN]))
        follow_waking(profiler, index);
    waits_note_instruction(&level->finder, index, site->wait);
    bool is_long_wait =
        part != PART_RUNNING &&
        level->finder.activity.instructions - level->finder.last_work > LONGEST_WAIT_PASS;
    if (UNLIKELY(is_long_wait != accounts->ignores_bus && accounts->is_alone))
        watch_bus(profiler, !is_long_wait);
    level->site = index;
    site->count++;
    turn_to(profiler, index, part);
    bool only_works = part == PART_RUNNING && !site->wait;
    accounts->is_steady = (only_works || is_long_wait) && !accounts->waking.patience;
}

static bool has_popped_call(const Accounts *accounts)
{
    return (accounts->machine->cpu.r[A7] & ADDRESS_MASK) - accounts->node_sp - 1 < POPPED_BYTES;
}

static NEVER_INLINE void note_instruction(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    ocs_machine *machine = accounts->machine;
    if (UNLIKELY(accounts->awaits_program)) {
        if (machine->awaits_program)
            return;
        accounts->awaits_program = false;
    }
    keep_in_step(profiler);
    book_to_present(profiler);
    uint32_t pc = m68k_next_pc(&machine->cpu) & ADDRESS_MASK;
    symbols_notice(accounts->symbols, machine, pc);
    if (UNLIKELY(has_popped_call(accounts)))
        move_to(profiler, call_stack_top(&accounts->calls, machine));
    if (accounts->has_flowed) {
        accounts->has_flowed = false;
        accounts->level = &accounts->levels[profiler->tree.nodes.items[accounts->node].root];
    }
    begin_instruction(profiler, find_site(profiler, pc));
}

// Most instructions only go on with the work or the wait of the one before.
static void on_instruction(void *context)
{
    Profiler *profiler = context;
    Accounts *accounts = profiler->accounts;
    const ocs_machine *machine = accounts->machine;
    uint32_t pc = m68k_next_pc(&machine->cpu) & ADDRESS_MASK;
    Site *before = &profiler->tree.sites.items[accounts->site];
    uint32_t index = accounts->site + 1; // mostly, and so the host need not wait for a load
    if (UNLIKELY(index == profiler->tree.sites.count || before[1].pc != pc))
        index = *short_cut(before, pc);
    Site *site = &profiler->tree.sites.items[index];
    if (!accounts->is_steady || !is_site_of(accounts, site, pc) ||
        site->opcode != machine->cpu.ir || site->routine != before->routine ||
        site->wait != before->wait || site->is_beat || !is_in_step(accounts) ||
        has_popped_call(accounts) || !machine->host_port.requests.idle != !accounts->marked_root ||
        (accounts->symbols->finder && symbols_notice(accounts->symbols, machine, pc))) {
        note_instruction(profiler);
        return;
    }
    book_site(accounts, before, machine->agnus.clock);
    Level *level = accounts->level;
    if (!site->wait) {
        if (pc <= before->pc && waits_note_loop(&level->finder, &profiler->tree, index)) {
            note_instruction(profiler);
            return;
        }
        waits_note_instruction(&level->finder, index, false);
    }
    accounts->site = level->site = index;
    site->count++;
}

// ---- The bus

static void on_data_access(void *context, CpuAccess access)
{
    Accounts *accounts = ((Profiler *)context)->accounts;
    const ocs_machine *machine = accounts->machine;
    Touch touch = waits_note_access(&accounts->level->finder, machine, access);
    if (touch == TOUCH_STARTS_BLIT)
        accounts->blit.cpu_starter = accounts->site;
    if (touch == TOUCH_DISK && accounts->level == &accounts->levels[ROOT_MAIN] &&
        drive_is_busy(machine)) {
        accounts->disk_touched = machine->agnus.clock;
        accounts->disk_sp = machine->cpu.r[A7];
    }
}

static CostPart part_for_owner(SlotOwner owner)
{
    return owner >= OWNER_BLITTER_A  ? PART_BUS_BLITTER
           : owner >= OWNER_COPPER   ? PART_BUS_COPPER
           : owner >= OWNER_BITPLANE ? PART_BUS_BITPLANES
           : owner >= OWNER_SPRITE   ? PART_BUS_SPRITES
                                     : PART_BUS_OTHER;
}

// Waits come after the fact, and may reach back to before the last booking.
static void on_cpu_wait(void *context, const uint8_t *owners, unsigned count)
{
    Profiler *profiler = context;
    Accounts *accounts = profiler->accounts;
    keep_in_step(profiler);
    if (UNLIKELY(accounts->interrupt_at != CLOCK_NEVER))
        enter_interrupt(profiler);
    if (accounts->part != PART_RUNNING)
        return;
    Clock room = accounts->machine->agnus.clock - accounts->site_since - accounts->held_up;
    Cost *cost = &profiler->tree.sites.items[accounts->site].cost;
    for (unsigned i = 0; i < count && i < room; i++) {
        CostPart part = owners ? part_for_owner(owners[i]) : PART_BUS_E_CLOCK;
        cost->parts[part]++;
        profiler->total.cpu.parts[part]++;
        profiler->total.cpu.parts[PART_RUNNING]--; // which the next booking adds
        accounts->held_up++;
    }
}

// A booking here would cut a wait for the bus in two, so only the totals are put right.
static void on_chip_event(void *context, unsigned events)
{
    Profiler *profiler = context;
    Accounts *accounts = profiler->accounts;
    keep_in_step(profiler);
    bool ran = accounts->blit.runs;
    blits_note_events(profiler, events);
    accounts->is_steady &= ran == accounts->blit.runs;
    uint64_t change =
        (uint64_t)((accounts->machine->agnus.clock - profiler->now) * (ran - accounts->blit.runs));
    profiler->total.blitter += change;
    if (accounts->part == PART_IDLE)
        profiler->total.used += change;
}

static void on_line(void *context)
{
    Profiler *profiler = context;
    keep_in_step(profiler);
    book_to_present(profiler);
    blits_count_slots(profiler);
    periods_end_line(profiler);
    // Frame 0 is the first that counts.
    const ocs_machine *machine = profiler->accounts->machine;
    if (machine->awaits_program && profiler->accounts->awaits_program &&
        machine->agnus.beam.vpos >= beam_last_line(&machine->agnus.beam)) {
        profiler->total = (Load){0};
        profiler->tree.sites.items[ROOT_MAIN].cost = (Cost){0};
        profiler->frames.count = 0;
        periods_begin(profiler);
        blits_begin(profiler);
    }
}

// ---- Life

Profiler *profiler_create(ocs_machine *machine, Symbols *symbols, const CallStack *calls,
                          unsigned detail)
{
    Profiler *profiler = memory_allocate(sizeof *profiler);
    Accounts *accounts = profiler->accounts = memory_allocate(sizeof *accounts);
    accounts->machine = machine;
    accounts->symbols = symbols;
    profiler->detail = detail;
    if (calls)
        accounts->calls = *calls;
    call_tree_init(&profiler->tree, machine, symbols);
    begin(profiler);
    return profiler;
}

void profiler_free(Profiler *profiler)
{
    if (!profiler)
        return;
    call_tree_free(&profiler->tree);
    free(profiler->frames.items);
    free(profiler->pictures.items);
    free(profiler->shares.items);
    free(profiler->turns.items);
    free(profiler->blit_runs.items);
    free(profiler->accounts->shares.items);
    free(profiler->accounts->sharers.items);
    free(profiler->accounts);
    free(profiler);
}

Observer profiler_observer(Profiler *profiler)
{
    return (Observer){.chip_event = on_chip_event,
                      .line = on_line,
                      .instruction = on_instruction,
                      .data_access = on_data_access,
                      .cpu_wait = on_cpu_wait,
                      .flow = on_flow,
                      .exception = on_exception,
                      .context = profiler};
}

void profiler_observe_alone(Profiler *profiler)
{
    profiler->accounts->is_alone = true;
    watch_bus(profiler, true);
}

void profiler_finish(Profiler *profiler)
{
    Clock ahead = profiler->accounts->machine->agnus.clock - profiler->now;
    if (ahead >= 0 && ahead <= LONG_LINE)
        book_to_present(profiler);
    blits_close(profiler);
    periods_close(profiler);
}
