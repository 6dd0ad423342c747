// Named settings, described by tables. The same table serves a flag (--chip 1M), a key in a file
// (chip = 1M) and the help text.
#ifndef OCS_HOST_OPTION_H
#define OCS_HOST_OPTION_H

#include "util/error.h"

#include <stddef.h>
#include <stdint.h>

// Stores the value in the field, or says what was expected.
typedef bool OptionParser(void *field, const char *text, Error *error);

// A table ends with an entry that has no name.
typedef struct {
    const char *name;
    const char *argument; // for help; NULL for a switch
    OptionParser *parse;
    size_t offset; // of the field, in the struct that the table describes
    const char *help;
} Option;

OptionParser option_parse_switch; // bool: yes, no, true, false, on, off, 1 or 0
OptionParser option_parse_text;   // const char *, which borrows the text
OptionParser option_parse_path;   // the same, for a caller that resolves paths to tell apart
OptionParser option_parse_count;  // int64_t, from 1

const Option *option_find(const Option *table, const char *name);

// The error does not name the option, since only the caller knows how it was written.
bool option_set(const Option *option, void *settings, const char *text, Error *error);

// A whole number in decimal, or in hexadecimal after $ or 0x.
bool parse_number(const char *text, int64_t least, int64_t most, int64_t *number, Error *error);

#endif
