#include "debug/control/breakpoints.h"

#include "util/text.h"

#include <stdlib.h>
#include <string.h>

static Radix radix_of(const Breakpoint *breakpoint)
{
    return breakpoint->owner == SET_BY_EDITOR ? DECIMAL : HEXADECIMAL;
}

// ---- Messages

// Each {EXPR} is checked, and evaluated if there is a line to put its value in.
static bool expand(const Breakpoint *breakpoint, Scope scope, Error *line, Error *error)
{
    const char *message = breakpoint->message;
    for (const char *open; (open = strchr(message, '{'));) {
        const char *close = strchr(open, '}');
        if (!close)
            return FAIL(error, "the closing brace is missing from %.40s", open);
        char *expression = string_format("%.*s", (int)(close - open - 1), open + 1);
        uint32_t value = 0;
        bool ok = line ? expression_number(scope, expression, radix_of(breakpoint), &value, error)
                       : expression_check(scope, expression, error);
        free(expression);
        if (!ok && !line)
            return false;
        if (line)
            error_set(line, ok ? "%s%.*s$%X" : "%s%.*s?", line->text, (int)(open - message),
                      message, value);
        message = close + 1;
    }
    if (line)
        error_set(line, "%s%s", line->text, message);
    return true;
}

char *breakpoint_message(const Breakpoint *breakpoint, Scope scope)
{
    Error line = {""}, ignored;
    expand(breakpoint, scope, &line, &ignored);
    text_make_printable(line.text);
    return string_format("%s\n", line.text);
}

// ---- Places

// An expression such as pc+4, or a local label on its own, is taken for what it is now.
static bool may_move(const char *place, Scope scope)
{
    Meaning name = symbols_look_up(scope.symbols, (NameQuery){.name = place});
    return strchr(place, ':') || (place[0] != '.' && name.kind == NAME_LABEL);
}

static bool find_place(Breakpoint *breakpoint, Scope scope, Error *error)
{
    AddressList *addresses = &breakpoint->addresses;
    if (!expression_addresses(scope, breakpoint->place, addresses, error))
        return false;
    if (addresses->count != 1 || may_move(breakpoint->place, scope))
        return true;
    breakpoint->first = addresses->items[0];
    breakpoint->place = NULL;
    addresses->count = 0;
    return true;
}

void breakpoints_follow(Breakpoints *list, Scope scope)
{
    if (list->generation == scope.symbols->generation)
        return;
    list->generation = scope.symbols->generation;
    list->changes += list->has_places;
    for (size_t i = 0; i < list->count; i++) {
        Breakpoint *breakpoint = &list->items[i];
        free(breakpoint->addresses.items);
        breakpoint->addresses = (AddressList){0};
        if (breakpoint->place)
            expression_addresses(scope, breakpoint->place, &breakpoint->addresses, &(Error){""});
    }
}

// ---- The list

static bool check(const Breakpoint *breakpoint, Scope scope, Error *error)
{
    uint32_t first =
        breakpoint->addresses.count ? breakpoint->addresses.items[0] : breakpoint->first;
    if (breakpoint->kinds & BREAK_PC && first % 2)
        return FAIL(error, "no instruction begins at an odd address");
    if (breakpoint->kinds & BREAK_WATCH && breakpoint->count - 1 > ADDRESS_MASK)
        return FAIL(error, "the length must be between 1 and $1000000");
    if (breakpoint->kinds == BREAK_LOG && !(breakpoint->text && breakpoint->text[0]))
        return FAIL(error, "the text is empty");
    if (breakpoint->from_hit > MOST_AWAITED_HITS)
        return FAIL(error, "at most %d hits can be counted", MOST_AWAITED_HITS);
    return (!breakpoint->condition || expression_check(scope, breakpoint->condition, error)) &&
           (!breakpoint->message || expand(breakpoint, scope, NULL, error));
}

static void note_change(Breakpoints *list)
{
    list->changes++;
    list->kinds = 0;
    list->has_places = false;
    for (size_t i = 0; i < list->count; i++) {
        list->kinds |= list->items[i].kinds;
        list->has_places |= list->items[i].place != NULL;
    }
}

static const char *copy_if_given(const char *text)
{
    return text ? string_copy(text) : NULL;
}

const Breakpoint *breakpoints_add(Breakpoints *list, Breakpoint breakpoint, Scope scope,
                                  Error *error)
{
    if ((breakpoint.place && !find_place(&breakpoint, scope, error)) ||
        !check(&breakpoint, scope, error)) {
        free(breakpoint.addresses.items);
        return NULL;
    }
    breakpoint.number = ++list->last_numbers[breakpoint.owner];
    breakpoint.first &= ADDRESS_MASK;
    breakpoint.count = MAX(breakpoint.count, 1);
    breakpoint.channels = breakpoint.channels ? breakpoint.channels : UINT32_MAX;
    breakpoint.place = copy_if_given(breakpoint.place);
    breakpoint.text = copy_if_given(breakpoint.text);
    breakpoint.condition = copy_if_given(breakpoint.condition);
    breakpoint.message = copy_if_given(breakpoint.message);
    LIST_APPEND(list, breakpoint);
    note_change(list);
    return &list->items[list->count - 1];
}

const Breakpoint *breakpoints_find(const Breakpoints *list, BreakOwner owner, unsigned number)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].owner == owner && list->items[i].number == number)
            return &list->items[i];
    return NULL;
}

void breakpoints_remove(Breakpoints *list, const Breakpoint *breakpoint)
{
    size_t index = (size_t)(breakpoint - list->items);
    Breakpoint *gone = &list->items[index];
    free((char *)gone->place);
    free((char *)gone->text);
    free((char *)gone->condition);
    free((char *)gone->message);
    free(gone->addresses.items);
    free(gone->hits.items);
    memmove(gone, gone + 1, (--list->count - index) * sizeof *gone);
    note_change(list);
}

void breakpoints_clear(Breakpoints *list, BreakOwner owner)
{
    for (size_t i = list->count; i-- > 0;)
        if (list->items[i].owner == owner)
            breakpoints_remove(list, &list->items[i]);
}

void breakpoints_free(Breakpoints *list)
{
    for (BreakOwner owner = 0; owner < BREAK_OWNERS; owner++)
        breakpoints_clear(list, owner);
    free(list->items);
    *list = (Breakpoints){0};
}

// ---- Hits

static bool covers(const Breakpoint *breakpoint, const Trigger *trigger)
{
    if (!(breakpoint->kinds & trigger->kind))
        return false;
    if (trigger->kind == BREAK_LOG) {
        size_t wanted = strlen(breakpoint->text), length = strlen(trigger->text);
        return length >= wanted && strcmp(trigger->text + length - wanted, breakpoint->text) == 0;
    }
    for (size_t i = 0; i < breakpoint->addresses.count; i++)
        if (breakpoint->addresses.items[i] == trigger->first)
            return true;
    return !breakpoint->place && trigger->first + trigger->count > breakpoint->first &&
           trigger->first < breakpoint->first + breakpoint->count &&
           breakpoint->channels >> trigger->channel & 1;
}

bool breakpoint_is_hit(const Breakpoint *breakpoint, const Trigger *trigger, Scope scope)
{
    Error error;
    uint32_t value;
    if (!covers(breakpoint, trigger))
        return false;
    // The copper and the sprites run late. A finding may come from inside their loop.
    if (trigger->kind != BREAK_FINDING)
        agnus_catch_up_plans(&scope.machine->agnus, scope.machine->agnus.clock);
    return !breakpoint->condition ||
           !expression_number(scope, breakpoint->condition, radix_of(breakpoint), &value, &error) ||
           value;
}

bool breakpoint_tally(Breakpoint *breakpoint, Moment moment, bool is_new)
{
    size_t wanted = breakpoint->from_hit;
    if (wanted <= 1)
        return true;
    if (is_new && breakpoint->hits.count < wanted)
        LIST_APPEND(&breakpoint->hits, moment);
    return breakpoint->hits.count == wanted && moment >= breakpoint->hits.items[wanted - 1];
}

void breakpoints_forget_hits_after(Breakpoints *list, Moment moment)
{
    for (size_t i = 0; i < list->count; i++) {
        Breakpoint *breakpoint = &list->items[i];
        while (breakpoint->hits.count &&
               breakpoint->hits.items[breakpoint->hits.count - 1] > moment)
            breakpoint->hits.count--;
    }
}
