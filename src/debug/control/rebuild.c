#include "debug/control/rebuild.h"

#include "debug/control/course.h"
#include "session/state.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_line(const StringList *old, size_t index, const StringList *new, size_t other)
{
    return index < old->count &&
           other < new->count &&strcmp(old->items[index], new->items[other]) == 0;
}

// Of the lines with its text, the one with the most neighbours in common, and then the nearest.
uint32_t source_follow_line(const StringList *old, const StringList *new, uint32_t line)
{
    enum { REACH = 8, LEAST_LIKENESS = 1 };
    size_t index = line - 1, best = index;
    int64_t best_score = INT64_MIN;
    for (size_t other = 0; other < new->count; other++) {
        bool is_same = is_same_line(old, index, new, other);
        int64_t likeness = is_same;
        for (size_t step = 1; (is_same || other == index) && step <= REACH; step++)
            likeness += is_same_line(old, index - step, new, other - step) +
                        is_same_line(old, index + step, new, other + step);
        int64_t score = likeness * (int64_t) new->count - llabs((int64_t)other - (int64_t)index);
        if (likeness >= LEAST_LIKENESS && score > best_score) {
            best_score = score;
            best = other;
        }
    }
    return (uint32_t)best + 1;
}

// The source line that a breakpoint stands on. It has no source if it stands on a name or inside a
// line.
static Location line_of(const Breakpoint *breakpoint, const Symbols *symbols)
{
    const char *colon = breakpoint->place ? strrchr(breakpoint->place, ':') : NULL;
    int64_t line;
    if (colon && parse_number(colon + 1, 1, INT32_MAX, &line, &(Error){0})) {
        char *name = string_slice(breakpoint->place, colon - breakpoint->place);
        Location location = {.source = symbols_source_named(symbols, name), .line = (uint32_t)line};
        free(name);
        return location;
    }
    if (breakpoint->place || breakpoint->kinds != BREAK_PC)
        return (Location){0};
    Location location = symbols_locate(symbols, breakpoint->first);
    return location.starts_statement ? location : (Location){0};
}

void debugger_note_sources(Debugger *debugger)
{
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        const char *source = line_of(&debugger->breakpoints.items[i], &debugger->symbols).source;
        if (source)
            symbols_source_text(&debugger->symbols, source);
    }
}

static void carry(Breakpoint *breakpoint, const Symbols *old, const Symbols *new)
{
    Location was = line_of(breakpoint, old);
    if (was.source) {
        const SourceText *before = symbols_source_text(old, was.source);
        const SourceText *now = symbols_source_text(new, was.source);
        uint32_t line =
            before && now ? source_follow_line(&before->lines, &now->lines, was.line) : was.line;
        const char *name = breakpoint->place ? breakpoint->place : was.source;
        int length = (int)(breakpoint->place ? (size_t)(strrchr(name, ':') - name) : strlen(name));
        char *place = string_format("%.*s:%u", length, name, line);
        free((char *)breakpoint->place);
        breakpoint->place = place;
    } else if (!breakpoint->place &&
               breakpoint->kinds & (BREAK_PC | BREAK_WATCH | BREAK_COPPER_PC)) {
        uint32_t address;
        was = symbols_locate(old, breakpoint->first);
        if (was.symbol && symbols_find(new, was.symbol, &address))
            breakpoint->first = address + was.offset;
    }
}

void debugger_exchange(Debugger *debugger, Emulation *other)
{
    course_let_go(debugger);
    Symbols old = debugger->symbols;
    Breakpoints kept = debugger->breakpoints;
    debugger->symbols = (Symbols){0};
    debugger->breakpoints = (Breakpoints){0};
    emulation_exchange(debugger->emulation, other);
    course_take_hold(debugger);

    for (size_t i = 0; i < kept.count; i++) {
        carry(&kept.items[i], &old, &debugger->symbols);
        kept.has_places |= kept.items[i].place != NULL;
    }
    kept.generation = debugger->symbols.generation - 1;
    debugger->course->marked = kept.changes++;
    debugger->breakpoints = kept;
    breakpoints_follow(&debugger->breakpoints, debugger_scope(debugger));
    symbols_free(&old);
    debugger_note_sources(debugger);
}
