#include "util/text.h"

#include "util/memory.h"

#include <string.h>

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

// Returns how many bytes of UTF-8 it wrote: one or two.
static size_t encode_latin1(uint8_t byte, char *utf8)
{
    utf8[0] = (char)(byte < 0x80 ? byte : 0xC0 | byte >> 6);
    utf8[1] = (char)(0x80 | (byte & 0x3F));
    return byte < 0x80 ? 1 : 2;
}

// Those that change the direction of text, or break its line, count as control codes.
static bool is_printable(uint32_t character)
{
    return (character >= ' ' && character <= '~') ||
           (character >= FIRST_UPPER_LATIN1 && !(character >= 0x2028 && character <= 0x202E) &&
            !(character >= 0x2066 && character <= 0x2069) && (character & 0xFFFE) != 0xFFFE);
}

size_t guest_text_decode(GuestText *guest, uint8_t byte, char *utf8)
{
    bool shows =
        !swallowed_by_sequence(guest, byte) && (is_printable(byte) || byte == '\n' || byte == '\t');
    return shows ? encode_latin1(byte, utf8) : 0;
}

void guest_text_write(void *context, const char *text, size_t length)
{
    GuestText *guest = context;
    char utf8[1 << 14];
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += guest_text_decode(guest, (uint8_t)text[i], utf8 + count);
        if (count + 2 > sizeof utf8 || i + 1 == length) {
            fwrite(utf8, 1, count, guest->stream);
            count = 0;
        }
    }
}

size_t text_decode(const char *text, uint32_t *character)
{
    static const uint32_t least_by_length[] = {0, 1, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *character = bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return bytes[0] > 0 && bytes[0] < 0x80;
    size_t length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    *character &= 0x7F >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | (bytes[i] & 0x3F);
    }
    bool is_surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    bool valid = *character >= least_by_length[length] && *character <= 0x10FFFF && !is_surrogate;
    return valid ? length : 0;
}

bool text_is_utf8(const char *text)
{
    uint32_t character;
    for (size_t length; (length = text_decode(text, &character));)
        text += length;
    return !*text;
}

char *text_from_latin1(const char *text)
{
    char *utf8 = memory_allocate(2 * strlen(text) + 1), *end = utf8;
    while (*text)
        end += encode_latin1((uint8_t)*text++, end);
    *end = '\0';
    return utf8;
}

char *text_from_wide(const wchar_t *text)
{
    StringBuilder utf8 = {0};
    string_add_bytes(&utf8, "", 0);
    while (*text) {
        uint32_t character = *text++;
        if (character >> 10 == 0xD800 >> 10 && *text)
            character = 0x10000 + ((character & 0x3FF) << 10 | (*text++ & 0x3FF));
        int more = (character > 0x7F) + (character > 0x7FF) + (character > 0xFFFF);
        string_add(&utf8, "%c", (more ? 0xFF80 >> more & 0xFF : 0) | (int)(character >> 6 * more));
        while (more-- > 0)
            string_add(&utf8, "%c", 0x80 | (int)(character >> 6 * more & 0x3F));
    }
    return utf8.text;
}

void text_make_printable(char *text)
{
    while (*text) {
        uint32_t character;
        size_t length = text_decode(text, &character);
        if (length > 0 && is_printable(character))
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
