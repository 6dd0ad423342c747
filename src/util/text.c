#include "util/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { ESC = 0x1B, CSI = 0x9B, FIRST_UPPER_LATIN1 = 0xA0 };

// Follows escape sequences, and says whether the byte belongs to one.
static bool swallowed_by_sequence(GuestText *guest, uint8_t byte)
{
    bool inside = guest->state != GUEST_TEXT_PLAIN && byte >= ' ' && byte <= '~';
    if (byte == ESC)
        guest->state = GUEST_TEXT_ESCAPE;
    else if (byte == CSI || (guest->state == GUEST_TEXT_ESCAPE && byte == '['))
        guest->state = GUEST_TEXT_SEQUENCE;
    else if (!inside || guest->state == GUEST_TEXT_ESCAPE || byte >= '@')
        guest->state = GUEST_TEXT_PLAIN;
    return inside;
}

static void put_latin1(FILE *stream, uint8_t byte)
{
    if (byte >= FIRST_UPPER_LATIN1) {
        putc(0xC0 | byte >> 6, stream);
        putc(0x80 | (byte & 0x3F), stream);
    } else if ((byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t') {
        putc(byte, stream);
    }
}

void guest_text_write(void *context, const char *text, size_t length)
{
    GuestText *guest = context;
    for (size_t i = 0; i < length; i++)
        if (!swallowed_by_sequence(guest, (uint8_t)text[i]))
            put_latin1(guest->stream, (uint8_t)text[i]);
}

void text_make_printable(char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        wchar_t character;
        size_t left = end - text;
        size_t length = mbrtowc(&character, text, left, &(mbstate_t){0});
        if (length <= left && iswprint(character))
            text += length;
        else
            *text++ = '?';
    }
}

void text_make_spaces_plain(char *line)
{
    bool quoted = false;
    char *out = line;
    for (const char *in = line; *in; in++) {
        quoted ^= *in == '"';
        bool no_break = !quoted && strncmp(in, "\u00A0", 2) == 0;
        in += no_break;
        *out++ = (char)(no_break ? ' ' : *in);
    }
    *out = '\0';
}
