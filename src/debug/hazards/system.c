// What the built-in ROM lets pass and Kickstart 1.3 does not.
#include "core/media/hunk.h"
#include "debug/hazards/families.h"

#include <ctype.h>

// The program's call, without the frames of the ROM.
static void blame_call(Checker *checker, Hazard *hazard, uint32_t return_pc)
{
    const CallStack *calls = &checker->known->calls;
    const CallFrame *frame = call_stack_top(calls, checker->machine);
    while (frame &&
           (return_pc ? frame->return_pc != return_pc : is_system_code(checker, frame->from)))
        frame = call_stack_outer(calls, frame);
    if (frame || return_pc)
        hazard->place = hazard->culprit.pc = frame ? frame->from : return_pc;
    hazard->trace = trace_from(calls, frame ? call_stack_outer(calls, frame) : NULL);
}

void system_note_fault(Checker *checker, SystemFault fault, uint32_t caller, const char *what)
{
    HazardKind kind = fault == FAULT_MISUSE ? HAZARD_SYSTEM_MISUSE : HAZARD_NEEDS_KICKSTART_2;
    Hazard hazard = hazard_of_cpu(checker, kind, NOWHERE);
    blame_call(checker, &hazard, caller);
    if (!checker->machine->awaits_program && !ocs_still_loading(checker->machine)) {
        RAISE(checker, &hazard, "%c%s.", toupper((uint8_t)what[0]), what + 1);
        return;
    }
    snprintf(checker->known->loading_fault, sizeof checker->known->loading_fault, "%s", what);
    checker->known->has_begun = false; // that was only the boot block
}

// ---- The executable

// Kickstart 1.3 does not clear what lies beyond a hunk's contents.
static void forget_tail(void *context, const HunkBlock *block)
{
    Checker *checker = context;
    const HostPort *port = &checker->machine->host_port;
    if ((block->id != HUNK_CODE && block->id != HUNK_DATA) || block->hunk >= port->hunk_count ||
        checker->known->tail_count == MOST_TAILS)
        return;
    LoadedHunk hunk = port->hunks[block->hunk];
    uint32_t filled = (uint32_t)block->size - 4;
    if (filled >= hunk.size || hunk.size > ADDRESS_MASK)
        return;
    Span tail = {hunk.address + filled, hunk.size - filled};
    checker->known->tails[checker->known->tail_count++] = tail;
    unwritten_set(checker, tail, false);
}

void system_begin_program(Checker *checker, uint32_t pc)
{
    const HostPort *port = &checker->machine->host_port;
    checker->known->unjudged_start = pc;
    if (port->executable)
        hunk_parse(port->executable, port->executable_size,
                   (HunkVisitor){.block = forget_tail, .context = checker}, &(HunkFault){0});
}

// A little after the start, when a debugger has had the time to set its break.
void system_judge_loading(Checker *checker, Clock now)
{
    const HostPort *port = &checker->machine->host_port;
    Knowledge *known = checker->known;
    const char *refused =
        port->executable ? hunk_needs(port->executable, port->executable_size).refused : NULL;
    Hazard hazard = hazard_at(checker, HAZARD_NEEDS_KICKSTART_2,
                              (Culprit){.pc = known->unjudged_start}, NOWHERE, now);
    known->unjudged_start = 0;
    if (refused)
        RAISE(checker, &hazard, "The executable has %s, which Kickstart 1.3 cannot load.", refused);
    else if (known->loading_fault[0])
        RAISE(checker, &hazard, "As the system starts the program, %s.", known->loading_fault);
}

bool system_explains_unwritten(Checker *checker, Hazard hazard)
{
    const Knowledge *known = checker->known;
    const Span *tail = known->tails, *end = tail + known->tail_count;
    while (tail < end && !span_holds(*tail, hazard.address))
        tail++;
    if (tail == end)
        return false;
    hazard.kind = HAZARD_NEEDS_KICKSTART_2;
    hazard.place = tail->start;
    RAISE(checker, &hazard,
          "%s is read before it is written. It is BSS at the end of a code or data hunk, which "
          "Kickstart 1.3 does not clear.",
          checker_describe(checker, hazard.address).text);
    return true;
}
