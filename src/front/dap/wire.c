#include "front/dap/wire.h"

#include "util/option.h"
#include "util/strings.h"
#include "util/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_MESSAGE = 16 << 20, // which holds all the RAM that there can be, in base 64
    MOST_BYTES_AT_ONCE = 1 << 20,
};

static const char length_name[] = "Content-Length:";

static WireNews complain(WireReader *reader, Error *error)
{
    bool is_first = !reader->has_complained;
    reader->has_complained = true;
    text_make_printable(error->text);
    return is_first ? WIRE_FAULT : WIRE_WAITING;
}

// Whoever sent it is waiting for an answer to that number.
static json_int_t guess_seq(const char *text)
{
    const char *key = strstr(text, "\"seq\"");
    return key ? strtoll(key + strspn(key, "\"seq: \t"), NULL, 10) : 0;
}

static WireNews end_body(WireReader *reader, json_t **message, Error *error)
{
    const char *text = reader->length ? reader->body.text : "";
    json_error_t fault;
    *message = json_loadb(text, reader->length, JSON_DECODE_ANY, &fault);
    reader->is_in_body = false;
    reader->body.length = 0;
    if (json_is_object(*message))
        return WIRE_MESSAGE;
    if (*message)
        error_set(error, "the message is not a JSON object");
    else
        error_set(error, "the message is not JSON: %s, at byte %d", fault.text, fault.position);
    json_decref(*message);
    *message = json_pack("{sI}", "seq", guess_seq(text));
    return WIRE_FAULT;
}

static WireNews end_header(WireReader *reader, json_t **message, Error *error)
{
    bool lacks_length = reader->has_header && !reader->has_length && !reader->has_complained;
    reader->is_in_body = reader->has_length;
    reader->has_header = reader->has_length = reader->has_complained = false;
    if (lacks_length) {
        error_set(error, "the message has no Content-Length header");
        return WIRE_FAULT;
    }
    return reader->is_in_body && !reader->length ? end_body(reader, message, error) : WIRE_WAITING;
}

static WireNews take_header(WireReader *reader, const char *line, Error *error)
{
    const char *name = line, *name_end = line;
    while (*name && !string_starts_any_case(name, length_name))
        name++;
    while (isalnum((unsigned char)*name_end) || *name_end == '-')
        name_end++;
    reader->has_header = true;
    if (*name) {
        const char *digits = name + strlen(length_name);
        int64_t length = 0;
        digits += strspn(digits, " \t");
        reader->has_length = parse_number(digits, 0, LONGEST_MESSAGE, &length, error);
        reader->length = (size_t)length;
        if (!reader->has_length) {
            error_set(error, "Content-Length: %s", error->text);
            return complain(reader, error);
        }
    }
    if (name == line || (!*name && name_end > line && *name_end == ':'))
        return WIRE_WAITING;
    error_set(error, "expected a Content-Length header, not '%.40s'", line);
    return complain(reader, error);
}

static WireNews take_byte(WireReader *reader, char byte, json_t **message, Error *error)
{
    if (reader->is_in_body) {
        string_add_bytes(&reader->body, &byte, 1);
        return reader->body.length < reader->length ? WIRE_WAITING
                                                    : end_body(reader, message, error);
    }
    size_t length = reader->line_length;
    if (byte != '\n') {
        if (length == LONGEST_HEADER) {
            length /= 2;
            memmove(reader->line, reader->line + LONGEST_HEADER - length, length);
        }
        reader->line[length] = (char)(byte ? byte : '?');
        reader->line_length = length + 1;
        return WIRE_WAITING;
    }
    while (length > 0 && isspace((unsigned char)reader->line[length - 1]))
        length--;
    reader->line[length] = '\0';
    reader->line_length = 0;
    return length ? take_header(reader, reader->line, error) : end_header(reader, message, error);
}

WireNews wire_read(WireReader *reader, json_t **message, Error *error)
{
    WireNews news = WIRE_WAITING;
    *message = NULL;
    for (size_t count = 0; news == WIRE_WAITING && count < MOST_BYTES_AT_ONCE; count++) {
        int byte = channel_read(reader->channel);
        if (byte == CHANNEL_EMPTY)
            break;
        if (byte != CHANNEL_ENDED)
            news = take_byte(reader, (char)byte, message, error);
        else if (reader->is_in_body || reader->has_header || reader->line_length)
            news = WIRE_CUT_OFF;
        else
            news = WIRE_ENDED;
    }
    if (news == WIRE_CUT_OFF)
        error_set(error, "the input ends inside a message");
    return news;
}

void wire_free(WireReader *reader)
{
    free(reader->body.text);
}

void wire_write(FILE *stream, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    if (!text)
        memory_exhausted();
    fprintf(stream, "%s %zu\r\n\r\n%s", length_name, strlen(text), text);
    free(text);
    json_decref(message);
}
