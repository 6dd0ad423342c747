#include "formats/json_line.h"

// As ASCII, no character of a guest's text can act on a terminal or pass for the end of a line.
void json_line_write(json_t *value, FILE *stream)
{
    json_dumpf(value, stream, JSON_COMPACT | JSON_ENSURE_ASCII);
    fputc('\n', stream);
    json_decref(value);
}
