#include "session/input.h"

#include "ocsemu/ocsemu.h"
#include "util/memory.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

void input_script_add(InputScript *script, InputEvent event)
{
    LIST_APPEND(script, event);
    size_t place = script->count - 1;
    for (; place > 0 && script->items[place - 1].frame > event.frame; place--)
        script->items[place] = script->items[place - 1];
    script->items[place] = event;
}

// A merge sort, since that keeps the order within a frame and passes quickly over what is sorted.
static void sort(InputEvent *events, size_t count, InputEvent *spare)
{
    size_t half = count / 2;
    if (half == 0)
        return;
    sort(events, half, spare);
    sort(events + half, count - half, spare);
    if (events[half - 1].frame <= events[half].frame)
        return;
    memcpy(spare, events, half * sizeof *events);
    for (size_t left = 0, right = half, out = 0; left < half; out++)
        events[out] = right < count && events[right].frame < spare[left].frame ? events[right++]
                                                                               : spare[left++];
}

void input_script_sort(InputScript *script)
{
    InputEvent *spare = memory_allocate(script->count / 2 * sizeof *spare);
    sort(script->items, script->count, spare);
    free(spare);
}

void input_script_merge(InputScript *script, InputScript other)
{
    for (size_t i = 0; i < other.count; i++)
        LIST_APPEND(script, other.items[i]);
    input_script_sort(script);
}

void input_script_free(InputScript *script)
{
    free(script->items);
    *script = (InputScript){0};
}

// Splits FRAME[:DETAIL]. The detail is NULL if it is left out.
static bool parse_frame(const char *text, int64_t *frame, const char **detail, Error *error)
{
    size_t length = strcspn(text, ":");
    char *number = string_format("%.*s", (int)length, text);
    bool ok = parse_number(number, 0, INT32_MAX, frame, error);
    free(number);
    *detail = text[length] ? text + length + 1 : NULL;
    return ok;
}

static int32_t button_named(const char *name)
{
    if (!name || string_equal_any_case(name, "left"))
        return OCS_MOUSE_LEFT;
    if (string_equal_any_case(name, "right"))
        return OCS_MOUSE_RIGHT;
    return string_equal_any_case(name, "middle") ? OCS_MOUSE_MIDDLE : 0;
}

bool input_parse_click(void *field, const char *text, Error *error)
{
    int64_t frame;
    const char *name;
    if (!parse_frame(text, &frame, &name, error))
        return false;
    int32_t button = button_named(name);
    if (!button)
        return FAIL(error, "'%s' is not left, right or middle", name);
    input_script_add(field, (InputEvent){frame, INPUT_MOUSE_PRESS, button});
    input_script_add(field, (InputEvent){frame + INPUT_TAP_FRAMES, INPUT_MOUSE_RELEASE, button});
    return true;
}

bool input_parse_swap(void *field, const char *text, Error *error)
{
    int64_t frame, disk = INPUT_NEXT_DISK;
    const char *number;
    if (!parse_frame(text, &frame, &number, error) ||
        (number && !parse_number(number, 1, INT32_MAX, &disk, error)))
        return false;
    input_script_add(field, (InputEvent){frame, INPUT_DISK, (int32_t)disk});
    return true;
}
