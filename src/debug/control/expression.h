// Expressions over a machine's registers, memory and symbols, with C's operators on unsigned
// 32-bit values. docs/debugger.md lists what they may hold.
#ifndef OCS_DEBUG_EXPRESSION_H
#define OCS_DEBUG_EXPRESSION_H

#include "debug/symbols/symbols.h"

// What names refer to.
typedef struct {
    ocs_machine *machine;
    const Symbols *symbols;
} Scope;

typedef enum { DECIMAL = 10, HEXADECIMAL = 16 } Radix;

// The CPU's registers after d0 to d7 and a0 to a7, which are 0 to 15.
enum { REGISTER_SR = 16, REGISTER_PC, REGISTER_USP, REGISTER_SSP, CPU_REGISTER_COUNT };

// `radix` is that of numbers without a prefix.
bool expression_evaluate(Scope scope, const char *text, Radix radix, uint32_t *value, Error *error);

// Whether it could be evaluated, were nothing ever divided by zero.
bool expression_check(Scope scope, const char *text, Error *error);

int cpu_register_named(const char *name); // or -1
uint32_t cpu_register_value(const ocs_machine *machine, unsigned number);

typedef void NameVisitor(void *context, const char *name);

// All names that an expression may hold, for completion.
void expression_list_names(Scope scope, NameVisitor *visit, void *context);

#endif
