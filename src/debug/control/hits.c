// What the breakpoints make of something that has happened.
#include "debug/control/course.h"

#include <stdlib.h>
#include <string.h>

static void emit(const Debugger *debugger, TextSource source, const char *text)
{
    const TextSink *sink = &debugger->course->sink;
    if (sink->write && text[0])
        sink->write(sink->context, source, text);
}

void hits_follow_places(Debugger *debugger)
{
    breakpoints_follow(&debugger->breakpoints, debugger_scope(debugger));
}

void hits_follow_symbols(Debugger *debugger)
{
    symbols_follow(&debugger->symbols, debugger->machine);
    hits_follow_places(debugger);
}

unsigned hits_heeded_kinds(const Debugger *debugger)
{
    const Leg *leg = &debugger->course->leg;
    return leg->pass == PASS_REPLAY || leg->goal.ignores_breaks ? 0 : debugger->breakpoints.kinds;
}

static bool stops_for(Debugger *debugger, Breakpoint *breakpoint, const Trigger *trigger)
{
    bool is_live = debugger->course->leg.pass == PASS_LIVE;
    Scope scope = debugger_scope(debugger);
    if (!breakpoint_is_hit(breakpoint, trigger, scope) ||
        !breakpoint_tally(breakpoint, peek_moment(debugger->machine), is_live))
        return false;
    if (breakpoint->message && is_live) {
        char *line = breakpoint_message(breakpoint, scope);
        emit(debugger, TEXT_FROM_LOG_POINT, line);
        free(line);
    }
    return !breakpoint->message;
}

static Unit unit_of(const Trigger *trigger)
{
    if (trigger->channel == OWNER_COPPER)
        return UNIT_COPPER;
    bool by_blitter =
        trigger->channel >= OWNER_BLITTER_A || trigger->kind & (BREAK_BLIT_START | BREAK_BLIT_END);
    return by_blitter ? UNIT_BLITTER : UNIT_CPU;
}

static Writer instruction_behind(const Debugger *debugger, Unit unit)
{
    const ocs_machine *machine = debugger->machine;
    if (unit == UNIT_BLITTER)
        return debugger->last_writers.blit_starter;
    bool is_copper = unit == UNIT_COPPER;
    return (Writer){is_copper ? WRITER_COPPER : WRITER_CPU,
                    is_copper ? machine->agnus.copper.instruction_pc : peek_pc(machine),
                    peek_beam(machine), machine->agnus.clock};
}

bool hits_offer(Debugger *debugger, Trigger trigger, Stop *stop)
{
    if (!(hits_heeded_kinds(debugger) & trigger.kind))
        return false;
    bool is_first = stop->kind != STOP_BREAK, stopped = false;
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        Breakpoint *breakpoint = &debugger->breakpoints.items[i];
        if (!stops_for(debugger, breakpoint, &trigger))
            continue;
        if (stop->kind != STOP_BREAK) {
            Unit unit = unit_of(&trigger);
            *stop = (Stop){.kind = STOP_BREAK,
                           .unit = unit,
                           .owner = breakpoint->owner,
                           .trigger = trigger,
                           .by = instruction_behind(debugger, unit)};
            stop->trigger.text = NULL;
        }
        if (!stop->numbers[breakpoint->owner])
            stop->numbers[breakpoint->owner] = breakpoint->number;
        stopped = true;
    }
    return stopped && is_first;
}

bool hits_defer(Debugger *debugger, Trigger trigger)
{
    Leg *leg = &debugger->course->leg;
    if (!hits_offer(debugger, trigger, &leg->deferred))
        return false;
    leg->deferred_at = debugger->machine->agnus.clock;
    machine_want_instruction(debugger->machine);
    return true;
}

static Error *break_for_hazard(Debugger *debugger, const Hazard *hazard)
{
    Course *course = debugger->course;
    Stop *stop = &course->leg.deferred;
    bool is_live = course->leg.pass == PASS_LIVE;
    if (!(hits_heeded_kinds(debugger) & BREAK_FINDING) ||
        (is_live && peek_moment(debugger->machine) <= course->late_finding.told) ||
        (debugger->suppressions &&
         suppressions_cover(debugger->suppressions, hazard, &debugger->symbols)) ||
        !hits_defer(debugger, trigger_at(BREAK_FINDING, hazard->kind, OWNER_CPU)))
        return NULL;
    stop->by.kind = hazard->culprit.is_copper ? WRITER_COPPER : WRITER_CPU;
    stop->by.pc = hazard->culprit.pc;
    course->late_finding.slot = is_live && hazard->is_late ? moment_of_clock(hazard->clock + 1) : 0;
    return &stop->detail;
}

void hits_share_story(Debugger *debugger)
{
    Course *course = debugger->course;
    if (course->owed_story)
        *course->owed_story = course->leg.deferred.detail;
    course->owed_story = NULL;
}

Error *hits_note_hazard(void *context, Hazard *hazard)
{
    Debugger *debugger = context;
    hits_share_story(debugger);
    bool is_new = peek_moment(debugger->machine) > debugger->course->furthest;
    Error *kept = debugger->findings && is_new ? findings_add(debugger->findings, hazard) : NULL;
    Error *told = break_for_hazard(debugger, hazard);
    debugger->course->owed_story = told ? kept : NULL;
    return told ? told : kept;
}

// ---- The guest's log

static void add_to_line(LogLine *line, const char *character)
{
    size_t size = strlen(character);
    if (line->length + size > LONGEST_LOG_LINE) {
        line->length /= 2;
        memmove(line->text, line->text + strlen(line->text) - line->length, line->length);
    }
    memcpy(line->text + line->length, character, size + 1);
    line->length += size;
}

// A text is found at its last character, since the rest of its line may never come.
static void note_character(Debugger *debugger, const char *character)
{
    LogLine *line = &debugger->course->log;
    Stop *stop = &debugger->course->leg.deferred;
    if (character[0] == '\n') {
        line->length = 0;
        return;
    }
    add_to_line(line, character);
    if (!(debugger->breakpoints.kinds & BREAK_LOG))
        return;
    Trigger trigger = {.kind = BREAK_LOG, .count = 1, .channel = OWNER_CPU, .text = line->text};
    if (hits_defer(debugger, trigger))
        error_set(&stop->detail, "%s",
                  breakpoints_find(&debugger->breakpoints, stop->owner, stop->numbers[stop->owner])
                      ->text);
}

void hits_note_log(void *context, const char *text, size_t length)
{
    Debugger *debugger = context;
    Course *course = debugger->course;
    char *clean = memory_allocate(2 * length + 2), *end = clean;
    for (size_t i = 0; i < length; i++) {
        size_t size = guest_text_decode(&course->log.decoder, (uint8_t)text[i], end);
        end[size] = '\0';
        if (size)
            note_character(debugger, end);
        end += size;
    }
    if (course->leg.pass == PASS_LIVE || peek_moment(debugger->machine) > course->furthest)
        emit(debugger, TEXT_FROM_GUEST, clean);
    free(clean);
}
