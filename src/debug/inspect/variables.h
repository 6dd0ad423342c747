// What an expression names: a register, a C variable or a label's data. To show, set and watch it.
#ifndef OCS_DEBUG_INSPECT_VARIABLES_H
#define OCS_DEBUG_INSPECT_VARIABLES_H

#include "debug/inspect/memory.h"

// `value` is that of the expression. A C variable is shown by its type, and anything else in
// hexadecimal and decimal. A label of data also has what it stands before.
ValueText expression_text(Scope scope, const char *expression, const Value *value);

// The bytes of a variable or of a custom register, or else a word at the expression's value.
bool expression_range(Scope scope, const char *expression, Radix radix, MemoryRange *range,
                      Error *error);

bool debugger_set_value(Debugger *debugger, Scope scope, const Value *value, uint32_t number,
                        Error *error);
bool debugger_assign(Debugger *debugger, Scope scope, const char *expression, uint32_t number,
                     Error *error);

#endif
