// Just enough of the Motorola syntax to tell what a line of source is.
#ifndef OCS_DEBUG_ASSEMBLY_H
#define OCS_DEBUG_ASSEMBLY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *text;
    size_t length; // 0 if there is none
} AssemblyWord;

typedef struct {
    AssemblyWord label, mnemonic, operands;
    char size; // the letter after the mnemonic's dot, in lower case, or 0
} AssemblyLine;

AssemblyLine assembly_line(const char *text);

// In either case.
bool assembly_word_is(AssemblyWord word, const char *name);
bool assembly_words_equal(AssemblyWord a, AssemblyWord b);

// The name that "NAME macro" or "macro NAME" defines.
AssemblyWord assembly_macro_defined(AssemblyLine line);

// Whether a label on the line is a place, rather than the name of a value.
bool assembly_defines_label(AssemblyLine line);

// Whether it is an instruction, a macro's call or data, rather than a directive that makes nothing.
bool assembly_makes_bytes(AssemblyLine line);

// 1, 2 or 4 for DC, DS and their like, or 0.
unsigned assembly_data_unit(AssemblyLine line);

#endif
