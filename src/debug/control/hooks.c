// The debugger's observer. What the chips cause ends a run on that very clock. What the CPU causes
// ends it before the next instruction, so that its registers make sense.
#include "core/base/register_table.h"
#include "debug/control/debugger.h"

// A CPU that is stalled gets no longer than this to finish its instruction.
enum { LONGEST_DEFERRAL = LONG_LINE };

static const Breakpoint *match(Debugger *debugger, Trigger trigger)
{
    if (!(debugger->breakpoints.kinds & trigger.kind) || debugger->run.pass == PASS_REPLAY)
        return NULL;
    return breakpoints_match(&debugger->breakpoints, trigger, debugger_scope(debugger));
}

// Returns where to write the reason.
static Error *note_break(Stop *stop, Trigger trigger)
{
    stop->kind = STOP_BREAK;
    stop->trigger = trigger;
    return &stop->reason;
}

static Error *defer_break(Debugger *debugger, Trigger trigger)
{
    debugger->run.deferred_at = debugger->machine->agnus.clock;
    return note_break(&debugger->run.deferred, trigger);
}

static void take_deferred_break(Debugger *debugger)
{
    debugger->run.stop = debugger->run.deferred;
    debugger->run.deferred.kind = STOP_NONE;
}

void debugger_break(Debugger *debugger, const char *reason)
{
    if (!debugger->run.deferred.kind)
        error_set(defer_break(debugger, (Trigger){0}), "%s", reason);
}

void debugger_progress(Debugger *debugger)
{
    debugger->run.frames_without_progress = 0;
    if (--debugger->run.goal.count <= 0 && !debugger->run.stop.kind)
        debugger->run.stop = (Stop){.kind = STOP_GOAL};
}

void debugger_notice_status(Debugger *debugger)
{
    debugger->status = debugger->machine->status;
    if (debugger->status == OCS_RUNNING || debugger->run.pass != PASS_LIVE)
        return;
    debugger->run.stop = (Stop){.kind = STOP_PROGRAM_ENDED};
    error_set(&debugger->run.stop.reason, "Stopped: %s.", ocs_status_text(debugger->machine));
    text_make_printable(debugger->run.stop.reason.text);
}

// ---- Watches

static void describe_access(const Debugger *debugger, Error *reason, const Breakpoint *watch,
                            const char *who, Trigger trigger, uint16_t value)
{
    bool wrote = trigger.kind == BREAK_WRITE;
    const char *reg =
        trigger.first - CUSTOM_START < CUSTOM_BYTES ? register_info(trigger.first)->name : NULL;
    error_set(reason, "Watch %u: %s %s $%0*X %s %s.", watch->number, who, wrote ? "wrote" : "read",
              2 * (int)trigger.count, value, wrote ? "to" : "from",
              reg ? reg : symbols_describe(&debugger->symbols, trigger.first).text);
}

static AddressText describe_owner(const Debugger *debugger, SlotOwner owner)
{
    AddressText text;
    Writer copper = {.kind = WRITER_COPPER, .pc = debugger->machine->agnus.copper.instruction_pc};
    if (owner == OWNER_COPPER)
        return writer_describe(&copper, &debugger->symbols);
    if (owner >= OWNER_BLITTER_A)
        snprintf(text.text, sizeof text.text, "the blitter (channel %c, started by %.200s)",
                 'A' + (int)(owner - OWNER_BLITTER_A),
                 writer_describe(&debugger->ledger.blit_starter, &debugger->symbols).text);
    else
        snprintf(text.text, sizeof text.text, "%s%s", owner == OWNER_DISK ? "the " : "",
                 slot_owner_name(owner));
    return text;
}

static void check_dma_access(Debugger *debugger, const Slot *slot, BreakKind kind, uint32_t address)
{
    Trigger trigger = {kind, address, 2, slot->owner};
    const Breakpoint *watch = match(debugger, trigger);
    if (watch)
        describe_access(debugger, note_break(&debugger->run.stop, trigger), watch,
                        describe_owner(debugger, slot->owner).text, trigger, slot->value);
}

// Chip RAM and the custom registers repeat.
static uint32_t usual_address(const ocs_machine *machine, uint32_t address)
{
    PageKind kind = machine->memory.kind[page_of(address)];
    if (kind == PAGE_CUSTOM)
        return CUSTOM_START + address % CUSTOM_BYTES;
    return kind == PAGE_CHIP ? address % machine->config.chip_size : address;
}

static void on_cpu_access(void *context, CpuAccess access)
{
    Debugger *debugger = context;
    if (debugger->recording)
        recorder_note_cpu_access(&debugger->recorder, debugger->machine, access);
    if (access.kind == ACCESS_FETCH || debugger->run.deferred.kind)
        return;
    Trigger trigger = {access.kind == ACCESS_WRITE ? BREAK_WRITE : BREAK_READ,
                       usual_address(debugger->machine, access.address), access.size, OWNER_CPU};
    const Breakpoint *watch = match(debugger, trigger);
    Writer cpu = {.kind = WRITER_CPU, .pc = peek_pc(debugger->machine)};
    if (watch)
        describe_access(debugger, defer_break(debugger, trigger), watch,
                        writer_describe(&cpu, &debugger->symbols).text, trigger, access.value);
}

// ---- Slots

static void check_copper(Debugger *debugger, const Slot *slot)
{
    const Breakpoint *hit;
    Trigger arrival = {BREAK_COPPER_PC, peek_copper_pc(debugger->machine), 1, OWNER_COPPER};
    if (slot->events & SLOT_COPPER_READY && (hit = match(debugger, arrival)))
        error_set(note_break(&debugger->run.stop, arrival), "Breakpoint %u: the copper is at %s.",
                  hit->number, symbols_describe(&debugger->symbols, arrival.first).text);
    if (!(slot->events & SLOT_COPPER_MOVED))
        return;
    Trigger move = {BREAK_COPPER_MOVE, slot->reg, 2, OWNER_COPPER};
    if ((hit = match(debugger, move)))
        error_set(note_break(&debugger->run.stop, move), "Breakpoint %u: %s wrote $%04X to %s.",
                  hit->number, describe_owner(debugger, OWNER_COPPER).text, slot->value,
                  register_info(slot->reg)->name);
    check_dma_access(debugger, slot, BREAK_WRITE, CUSTOM_START + slot->reg);
}

static void check_blit(Debugger *debugger, BreakKind kind)
{
    Trigger trigger = {.kind = kind, .count = 1};
    const Breakpoint *hit = match(debugger, trigger);
    if (hit)
        error_set(note_break(&debugger->run.stop, trigger), "Breakpoint %u: a blit has %s by %s.",
                  hit->number, kind == BREAK_BLIT_START ? "been started" : "ended. It was started",
                  writer_describe(&debugger->ledger.blit_starter, &debugger->symbols).text);
}

static void check_slot(Debugger *debugger, const Slot *slot)
{
    if (slot->events & (SLOT_READ | SLOT_WROTE))
        check_dma_access(debugger, slot, slot->events & SLOT_READ ? BREAK_READ : BREAK_WRITE,
                         slot->address);
    check_copper(debugger, slot);
    if (slot->events & SLOT_BLIT_ENDED)
        check_blit(debugger, BREAK_BLIT_END);
    if (slot->events & SLOT_BLIT_STARTED)
        check_blit(debugger, BREAK_BLIT_START);
}

static void on_slot(void *context)
{
    Debugger *debugger = context;
    ocs_machine *machine = debugger->machine;
    if (debugger->tracker.clock == machine->agnus.clock)
        return;
    Slot slot = slot_tracker_next(&debugger->tracker, machine);
    if (debugger->recording)
        recorder_note_slot(&debugger->recorder, machine, &debugger->ledger, &slot);
    if (slot.events && debugger->breakpoints.kinds)
        check_slot(debugger, &slot);
    if (debugger->run.goal.at_slot &&
        debugger->run.goal.at_slot(&debugger->run.goal, machine, &slot))
        debugger_progress(debugger);
    if (debugger->run.deferred.kind &&
        machine->agnus.clock >= debugger->run.deferred_at + LONGEST_DEFERRAL)
        take_deferred_break(debugger);
    if (debugger->run.stop.kind)
        machine_end_run(machine);
}

// ---- The CPU

bool debugger_check_pc(Debugger *debugger)
{
    Trigger trigger = {BREAK_PC, m68k_next_pc(&debugger->machine->cpu) & ADDRESS_MASK, 1,
                       OWNER_CPU};
    const Breakpoint *hit = match(debugger, trigger);
    if (hit)
        error_set(note_break(&debugger->run.stop, trigger), "Breakpoint %u at %s.", hit->number,
                  symbols_describe(&debugger->symbols, trigger.first).text);
    return hit;
}

static bool is_back_from_debugger_call(const ocs_machine *machine)
{
    return machine->host_port.requests.debugger &&
           machine->memory.kind[page_of(peek_pc(machine))] != PAGE_HOST_PORT;
}

// Returns whether the CPU has given cause to stop.
static bool check_instruction(Debugger *debugger)
{
    ocs_machine *machine = debugger->machine;
    bool hit = debugger_check_pc(debugger);
    if (UNLIKELY(is_back_from_debugger_call(machine))) {
        machine->host_port.requests.debugger = false;
        if (debugger->run.pass != PASS_REPLAY)
            debugger_break(debugger, "The program has called the debugger.");
    }
    bool was_deferred = debugger->run.deferred.kind;
    if (was_deferred)
        take_deferred_break(debugger);
    if (machine->status != debugger->status)
        debugger_notice_status(debugger);
    if (debugger->run.goal.at_instruction &&
        debugger->run.goal.at_instruction(&debugger->run.goal, machine))
        debugger_progress(debugger);
    return hit || was_deferred || (debugger->run.stop.kind && !debugger->run.goal.at_slot);
}

static void on_instruction(void *context)
{
    Debugger *debugger = context;
    ocs_machine *machine = debugger->machine;
    // The machine would tell of the last slot only when the CPU needs the next.
    if (debugger->tracking)
        on_slot(debugger);
    if (debugger->recording)
        recorder_note_instruction(&debugger->recorder, machine);
    bool cpu_stopped = check_instruction(debugger);
    // At the end of a line, the chips' stop waits until the line has been ended.
    bool chips_stopped =
        debugger->run.stop.kind && machine->agnus.clock < beam_line_end(&machine->agnus.beam);
    if (cpu_stopped || chips_stopped || 2 * machine->agnus.clock >= debugger->run.pause_at)
        machine_pause(machine);
}

static void on_exception(void *context, unsigned vector)
{
    Debugger *debugger = context;
    debugger->run.goal.depth++;
    Trigger trigger = {BREAK_EXCEPTION, vector, 1, OWNER_CPU};
    const Breakpoint *hit = match(debugger, trigger);
    if (hit)
        error_set(defer_break(debugger, trigger), "Breakpoint %u: %s at %s.", hit->number,
                  exception_name(vector).text,
                  symbols_describe(&debugger->symbols, peek_pc(debugger->machine)).text);
}

static void on_register_write(void *context, unsigned reg, uint16_t value, Clock now)
{
    (void)value;
    Debugger *debugger = context;
    const Agnus *agnus = &debugger->machine->agnus;
    bool by_copper = agnus->owner[agnus_hpos(agnus, now)] == OWNER_COPPER;
    ledger_note_write(&debugger->ledger, debugger->machine, reg,
                      by_copper ? WRITER_COPPER : WRITER_CPU, now);
}

// ---- Findings

Error *debugger_note_hazard(void *context, Hazard *hazard)
{
    Debugger *debugger = context;
    Trigger trigger = {BREAK_FINDING, hazard->kind, 1, OWNER_CPU};
    const Breakpoint *hit = debugger->run.deferred.kind ? NULL : match(debugger, trigger);
    if (!hit || (debugger->suppressions &&
                 suppressions_cover(debugger->suppressions, hazard, &debugger->symbols)))
        return NULL;
    Error *reason = defer_break(debugger, trigger);
    error_set(reason, "Breakpoint %u: %s at %s. ", hit->number, hazard_name(hazard->kind),
              culprit_describe(hazard->culprit, &debugger->symbols).text);
    return reason;
}

// The chips cause findings while the CPU is stopped too.
static void on_line(void *context)
{
    Debugger *debugger = context;
    if (debugger->run.deferred.kind && debugger->machine->cpu.state != M68K_RUNNING) {
        take_deferred_break(debugger);
        machine_end_run(debugger->machine);
    }
}

// ---- Choosing the hooks

static bool needs_slots(const Debugger *debugger)
{
    unsigned kinds = debugger->run.pass == PASS_REPLAY ? 0 : debugger->breakpoints.kinds;
    return debugger->recording || debugger->run.goal.at_slot ||
           kinds & ~(BREAK_PC | BREAK_EXCEPTION | BREAK_FINDING);
}

// The instruction hook is always there. Without it the CPU would begin some instructions a little
// early, and a run and its replay could end with different instructions half done.
void debugger_observe(Debugger *debugger)
{
    debugger->tracking = needs_slots(debugger);
    slot_tracker_start(&debugger->tracker, debugger->machine);
    bool sees_accesses = debugger->recording || debugger->breakpoints.kinds & BREAK_WATCH;
    debugger->observers = debugger->run.pass == PASS_LIVE ? debugger->guests : (ObserverGroup){0};
    if (debugger->checker)
        observer_group_add(&debugger->observers, checker_observer(debugger->checker));
    observer_group_add(&debugger->observers, (Observer){
                                                 .line = debugger->checker ? on_line : NULL,
                                                 .slot = debugger->tracking ? on_slot : NULL,
                                                 .instruction = on_instruction,
                                                 .cpu_access = sees_accesses ? on_cpu_access : NULL,
                                                 .exception = on_exception,
                                                 .register_write = on_register_write,
                                                 .context = debugger,
                                             });
    machine_observe(debugger->machine, observer_group_combine(&debugger->observers));
}
