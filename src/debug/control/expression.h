// Expressions over a machine's registers, memory, symbols and C variables, with C's operators on
// 32-bit values. docs/debugger.md lists what they may hold. `radix` is that of numbers without a
// prefix.
#ifndef OCS_DEBUG_EXPRESSION_H
#define OCS_DEBUG_EXPRESSION_H

#include "debug/control/machine_names.h"
#include "debug/symbols/values.h"

typedef enum { DECIMAL = 10, HEXADECIMAL = 16 } Radix;

// As an assembler reads it: a C variable stands for its address, as a label does.
bool expression_evaluate(Scope scope, const char *text, Radix radix, uint32_t *value, Error *error);

// As C reads it: a variable stands for its value. If it names one, bare numbers are decimal.
bool expression_value(Scope scope, const char *text, Radix radix, Value *value, Error *error);

// The same for a condition, or anything else that must come to a number.
bool expression_number(Scope scope, const char *text, Radix radix, uint32_t *number, Error *error);

// Whether a condition can be evaluated somewhere: it may divide by zero, and name any function's
// variables and any part's labels.
bool expression_check(Scope scope, const char *text, Error *error);

// For a breakpoint: all places of "FILE:LINE" or of a lone name, or else the one value. True with
// no addresses while the part that it names is not in memory: ask again in the next generation.
bool expression_addresses(Scope scope, const char *text, AddressList *addresses, Error *error);

// What a lone label stands before, if that is a byte, a word or a long of data.
bool expression_label_value(Scope scope, const char *text, Value *value);

// How many bytes a watch on it should cover: a variable's or a label's size, or 0 if it has none.
uint32_t expression_size(Scope scope, const char *text);

// All names that an expression may hold, for completion.
void expression_list_names(Scope scope, NameVisitor *visit, void *context);

#endif
