// JSON Lines: what `--json` prints.
#ifndef OCS_FORMATS_JSON_LINE_H
#define OCS_FORMATS_JSON_LINE_H

#include <jansson.h>
#include <stdio.h>

// Takes over the value.
void json_line_write(json_t *value, FILE *stream);

#endif
