// The protocol's framing: header lines, an empty line, and as many bytes of JSON as the header
// Content-Length says. After a fault the reader looks for the next such header.
#ifndef OCS_FRONT_DAP_WIRE_H
#define OCS_FRONT_DAP_WIRE_H

#include "os/channel.h"
#include "util/memory.h"

#include <jansson.h>

enum { LONGEST_HEADER = 255 };

// All zero but for the channel is one at the start of a message.
typedef struct {
    Channel *channel;
    char line[LONGEST_HEADER + 1]; // or the end of a longer one
    size_t line_length;
    bool has_header, has_length, has_complained, is_in_body;
    size_t length;
    StringBuilder body;
} WireReader;

typedef enum { WIRE_WAITING, WIRE_MESSAGE, WIRE_FAULT, WIRE_ENDED, WIRE_CUT_OFF } WireNews;

// With WIRE_FAULT, the message has only the "seq" that could be made out, or 0.
WireNews wire_read(WireReader *reader, json_t **message, Error *error);
void wire_free(WireReader *reader);

// Takes over the message.
void wire_write(FILE *stream, json_t *message);

#endif
