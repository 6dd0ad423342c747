#include "front/start.h"

#include "util/strings.h"

#include <string.h>

bool start_parse(void *field, const char *text, Error *error)
{
    Start *start = field;
    *start = (Start){0};
    if (string_starts_any_case(text, "log:"))
        return option_parse_text(&start->log, text + strlen("log:"), error);
    if (strchr("0123456789$-+", text[0]) && !strchr(text, ':'))
        return parse_number(text, 0, INT32_MAX, &start->frame, error);
    start->place = text;
    return true;
}

bool start_find_frame(const Start *start, Emulation *emulation, int64_t *frame, Error *error)
{
    (void)emulation;
    *frame = start->frame;
    return (!start->log && !start->place) || FAIL(error, "--from takes a frame's number");
}
