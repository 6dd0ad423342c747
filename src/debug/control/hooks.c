// The debugger's observer. What the chips cause ends a leg on that very clock. What the CPU causes
// ends it before the next instruction, so that its registers make sense.
#include "debug/control/course.h"

// A CPU that is stalled gets no longer than this to finish its instruction.
enum { LONGEST_DEFERRAL = LONG_LINE };

static void take_deferred_stop(Leg *leg)
{
    Stop earlier = leg->stop;
    leg->stop = leg->deferred;
    leg->deferred.kind = STOP_NONE;
    for (BreakOwner owner = 0; earlier.kind == STOP_BREAK && owner < BREAK_OWNERS; owner++)
        if (!leg->stop.numbers[owner])
            leg->stop.numbers[owner] = earlier.numbers[owner];
}

void hooks_note_progress(Debugger *debugger)
{
    Leg *leg = &debugger->course->leg;
    Moment now = peek_moment(debugger->machine);
    leg->frames_without_progress = 0;
    if (leg->pass != PASS_SEARCH) {
        if (--leg->goal.count <= 0 && !leg->stop.kind)
            leg->stop = goal_stop(&leg->goal);
    } else if (now < leg->goal.until) {
        leg->met_at = now;
        leg->met_unentered = leg->goal.unentered;
    }
}

// From the instruction at fault, the chips may be run on.
static bool passes_known_crash(const Course *course)
{
    const Goal *goal = &course->leg.goal;
    return course->status != OCS_EXITED && course->departure >= course->crash_at &&
           (goal->at_frame_end || goal->at_slot || goal->until != MOMENT_NEVER);
}

void hooks_check_status(Debugger *debugger)
{
    Course *course = debugger->course;
    const ocs_machine *machine = debugger->machine;
    if (machine->status == course->status)
        return;
    course->status = machine->status;
    if (course->status == OCS_RUNNING || course->leg.pass != PASS_LIVE ||
        passes_known_crash(course))
        return;
    course->leg.stop = (Stop){.kind = course->status == OCS_EXITED ? STOP_EXITED : STOP_CRASHED,
                              .unit = course->leg.goal.unit,
                              .return_code = machine->host_port.return_code};
    error_set(&course->leg.stop.detail, "%s", ocs_status_text(machine));
}

// ---- Slots

static void offer_transfer(Debugger *debugger, const Slot *slot, BreakKind kind, uint32_t first)
{
    hits_offer(debugger, (Trigger){kind, first, 2, slot->owner, slot->value, NULL},
               &debugger->course->leg.stop);
}

static void on_chip_event(void *context, unsigned chip_events)
{
    Debugger *debugger = context;
    Stop *stop = &debugger->course->leg.stop;
    Slot slot = slot_of_event(debugger->machine, chip_events);
    if (slot.events & SLOT_COPPER_MOVED) {
        offer_transfer(debugger, &slot, BREAK_WRITE, CUSTOM_START + slot.reg);
        offer_transfer(debugger, &slot, BREAK_COPPER_MOVE, slot.reg);
    }
    if (slot.events & SLOT_BLIT_STARTED)
        hits_offer(debugger, trigger_at(BREAK_BLIT_START, 0, OWNER_NONE), stop);
    if (slot.events & SLOT_BLIT_ENDED)
        hits_offer(debugger, trigger_at(BREAK_BLIT_END, 0, OWNER_NONE), stop);
    if (slot.events & SLOT_COPPER_READY)
        hits_offer(debugger,
                   trigger_at(BREAK_COPPER_PC, peek_copper_pc(debugger->machine), OWNER_COPPER),
                   stop);
    if (slot.events & (SLOT_READ | SLOT_WROTE))
        offer_transfer(debugger, &slot, slot.events & SLOT_READ ? BREAK_READ : BREAK_WRITE,
                       slot.address);
    if (stop->kind)
        machine_end_run(debugger->machine);
}

static void on_slot(void *context)
{
    Debugger *debugger = context;
    Course *course = debugger->course;
    Leg *leg = &course->leg;
    ocs_machine *machine = debugger->machine;
    if (course->tracker.clock == machine->agnus.clock)
        return;
    Slot slot = slot_tracker_next(&course->tracker, machine);
    if (course->tracing)
        bus_trace_note_slot(&debugger->bus_trace, machine, &debugger->last_writers, &slot);
    if (leg->goal.at_slot && leg->goal.at_slot(&leg->goal, machine, &slot))
        hooks_note_progress(debugger);
    if (leg->stop.kind)
        machine_end_run(machine);
}

// ---- The CPU

static void on_cpu_access(void *context, CpuAccess access)
{
    Debugger *debugger = context;
    bus_trace_note_cpu_access(&debugger->bus_trace, debugger->machine, access);
}

static void on_marked_access(void *context, CpuAccess access)
{
    Debugger *debugger = context;
    hits_defer(debugger, (Trigger){access.kind == ACCESS_WRITE ? BREAK_WRITE : BREAK_READ,
                                   memory_usual_address(debugger->machine, access.address),
                                   access.size, OWNER_CPU, access.value, NULL});
}

bool hooks_check_pc(Debugger *debugger)
{
    uint32_t pc = m68k_next_pc(&debugger->machine->cpu) & ADDRESS_MASK;
    return hits_offer(debugger, trigger_at(BREAK_PC, pc, OWNER_CPU), &debugger->course->leg.stop);
}

static void check_debugger_call(Debugger *debugger)
{
    ocs_machine *machine = debugger->machine;
    Leg *leg = &debugger->course->leg;
    if (!machine->host_port.requests.debugger)
        return;
    if (machine->memory.kind[page_of(peek_pc(machine))] == PAGE_HOST_PORT) {
        machine_want_instruction(machine);
        return;
    }
    machine->host_port.requests.debugger = false;
    if (leg->pass != PASS_REPLAY && !leg->goal.ignores_breaks && !leg->deferred.kind)
        leg->deferred = (Stop){.kind = STOP_CALLED};
}

static bool awaits_parts(const Debugger *debugger)
{
    return symbols_are_sought(&debugger->symbols) &&
           (debugger->course->leg.goal.symbols ||
            (hits_heeded_kinds(debugger) && debugger->breakpoints.has_places));
}

// A part's breakpoints must be in place before its first instruction.
static void notice_parts(Debugger *debugger)
{
    ocs_machine *machine = debugger->machine;
    if (debugger->course->awaits_parts &&
        symbols_notice(&debugger->symbols, machine, peek_pc(machine))) {
        hits_follow_places(debugger);
        hooks_mark(debugger);
    }
}

// Returns whether the CPU has given cause to stop.
static bool check_instruction(Debugger *debugger)
{
    Leg *leg = &debugger->course->leg;
    notice_parts(debugger);
    bool hit = hooks_check_pc(debugger);
    check_debugger_call(debugger);
    bool was_deferred = leg->deferred.kind;
    if (was_deferred)
        take_deferred_stop(leg);
    hooks_check_status(debugger);
    if (leg->goal.at_instruction && leg->goal.at_instruction(&leg->goal, debugger->machine))
        hooks_note_progress(debugger);
    return hit || was_deferred || (leg->stop.kind && !leg->goal.at_slot);
}

static void on_instruction(void *context)
{
    Debugger *debugger = context;
    Course *course = debugger->course;
    ocs_machine *machine = debugger->machine;
    if (course->tracing)
        bus_trace_note_instruction(&debugger->bus_trace, machine);
    bool cpu_stopped = check_instruction(debugger);
    // At the end of a line, the chips' stop waits until the line has been ended.
    bool chips_stopped =
        course->leg.stop.kind && machine->agnus.clock < beam_line_end(&machine->agnus.beam);
    if (cpu_stopped || chips_stopped || 2 * machine->agnus.clock >= course->leg.pause_at)
        machine_pause(machine);
}

static void on_exception(void *context, unsigned vector)
{
    Debugger *debugger = context;
    debugger->course->leg.goal.depth++;
    call_stack_note_exception(&debugger->calls, vector);
    hits_defer(debugger, trigger_at(BREAK_EXCEPTION, vector, OWNER_CPU));
}

static void on_flow(void *context, M68kFlow flow)
{
    Debugger *debugger = context;
    call_stack_note_flow(&debugger->calls, debugger->machine, flow);
    if (symbols_are_sought(&debugger->symbols) && !debugger->course->awaits_parts)
        symbols_glance(&debugger->symbols, debugger->machine);
}

static void on_register_write(void *context, unsigned reg, uint16_t value, Clock now)
{
    (void)value;
    Debugger *debugger = context;
    const Agnus *agnus = &debugger->machine->agnus;
    bool by_copper = agnus->owner[agnus_hpos(agnus, now)] == OWNER_COPPER;
    last_writers_note(&debugger->last_writers, debugger->machine, reg,
                      by_copper ? WRITER_COPPER : WRITER_CPU, now);
}

// No instruction may come to take a deferred stop.
static void on_line(void *context)
{
    Debugger *debugger = context;
    ocs_machine *machine = debugger->machine;
    Leg *leg = &debugger->course->leg;
    if (leg->deferred.kind && (machine->cpu.state != M68K_RUNNING ||
                               machine->agnus.clock >= leg->deferred_at + LONGEST_DEFERRAL)) {
        take_deferred_stop(leg);
        machine_end_run(machine);
    }
}

// ---- Choosing the hooks

static void mark(ocs_machine *machine, const Breakpoint *breakpoint)
{
    unsigned kinds = breakpoint->kinds;
    unsigned marks = (kinds & BREAK_PC ? MARK_PC : 0) | (kinds & BREAK_READ ? MARK_READ : 0) |
                     (kinds & (BREAK_WRITE | BREAK_COPPER_MOVE) ? MARK_WRITE : 0) |
                     (kinds & BREAK_COPPER_PC ? MARK_COPPER : 0);
    uint32_t first = breakpoint->first + (kinds == BREAK_COPPER_MOVE ? CUSTOM_START : 0);
    bool ok = !marks || breakpoint->place || machine_mark(machine, marks, first, breakpoint->count);
    for (size_t i = 0; ok && i < breakpoint->addresses.count; i++)
        ok = machine_mark(machine, marks, breakpoint->addresses.items[i], 1);
    if (!ok)
        memory_exhausted();
}

void hooks_mark(Debugger *debugger)
{
    const Breakpoints *breakpoints = &debugger->breakpoints;
    if (debugger->course->marked == breakpoints->changes)
        return;
    debugger->course->marked = breakpoints->changes;
    machine_clear_marks(debugger->machine);
    for (size_t i = 0; i < breakpoints->count; i++)
        mark(debugger->machine, &breakpoints->items[i]);
}

static Observer own_observer(Debugger *debugger)
{
    enum {
        OF_CHIPS =
            BREAK_WATCH | BREAK_COPPER_PC | BREAK_COPPER_MOVE | BREAK_BLIT_START | BREAK_BLIT_END
    };
    const Course *course = debugger->course;
    unsigned kinds = hits_heeded_kinds(debugger);
    bool follows_cpu = course->tracing || course->leg.goal.at_instruction || course->awaits_parts;
    return (Observer){
        .slot = course->tracing || course->leg.goal.at_slot ? on_slot : NULL,
        .chip_event = kinds & OF_CHIPS ? on_chip_event : NULL,
        .line = on_line,
        .instruction = follows_cpu ? on_instruction : NULL,
        .marked_instruction = follows_cpu ? NULL : on_instruction,
        .cpu_access = course->tracing ? on_cpu_access : NULL,
        .marked_access = kinds & BREAK_WATCH ? on_marked_access : NULL,
        .flow = on_flow,
        .exception = on_exception,
        .register_write = on_register_write,
        .context = debugger,
    };
}

static void gather_observers(Debugger *debugger)
{
    Course *course = debugger->course;
    const Leg *leg = &course->leg;
    course->observers = leg->pass == PASS_LIVE ? debugger->guests : (ObserverGroup){0};
    if (leg->extra)
        observer_group_add(&course->observers, *leg->extra);
    if (course->checker)
        observer_group_add(&course->observers, checker_observer(course->checker));
    observer_group_add(&course->observers, own_observer(debugger));
    machine_observe(debugger->machine, observer_group_combine(&course->observers));
}

void hooks_apply_edits(Debugger *debugger)
{
    if (edits_next(&debugger->edits) > peek_moment(debugger->machine))
        return;
    gather_observers(debugger);
    edits_apply_due(&debugger->edits, debugger->emulation, &debugger->last_writers);
}

void hooks_install(Debugger *debugger)
{
    Course *course = debugger->course;
    const Leg *leg = &course->leg;
    if (leg->pass != PASS_REPLAY)
        hooks_mark(debugger);
    course->awaits_parts = awaits_parts(debugger);
    slot_tracker_start(&course->tracker, debugger->machine);
    gather_observers(debugger);
    if (leg->deferred.kind || debugger->machine->host_port.requests.debugger)
        machine_want_instruction(debugger->machine);
}
