// Cleans text: what guests and file names could do to a terminal, and what editors leave in a line.
#ifndef OCS_HOST_TEXT_H
#define OCS_HOST_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Turns a guest's ISO 8859-1 into UTF-8, without escape sequences or any control code but tab and
// newline. A sequence may be split over calls.
typedef struct {
    FILE *stream;
    enum { GUEST_TEXT_PLAIN, GUEST_TEXT_ESCAPE, GUEST_TEXT_SEQUENCE } state;
} GuestText;

// An ocs_log_function whose context is a GuestText.
void guest_text_write(void *context, const char *text, size_t length);

// The same for one byte, without the stream. Returns how much of `utf8`'s two bytes it has become.
size_t guest_text_decode(GuestText *guest, uint8_t byte, char *utf8);

// The length in bytes of the UTF-8 character that the text begins with, or 0 if there is none.
size_t text_decode(const char *text, uint32_t *character);
bool text_is_utf8(const char *text);

// The caller frees the UTF-8.
char *text_from_latin1(const char *text);
char *text_from_wide(const wchar_t *text); // UTF-16 or UTF-32, as the host has it

// Replaces control codes, newlines among them, and bytes that are no character with '?'.
void text_make_printable(char *text);

// Turns no-break spaces, which come with lines pasted from a web page, into plain ones. Those
// between double quotes stay.
void text_make_spaces_plain(char *line);

#endif
