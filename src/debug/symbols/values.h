// A program's variables as a tree of named, typed values. A Value says where a thing is and of what
// type, so it may be copied freely, and holds until the machine runs or a symbol file is replaced.
#ifndef OCS_DEBUG_VALUES_H
#define OCS_DEBUG_VALUES_H

#include "debug/symbols/frames.h"

typedef enum {
    HOME_NOWHERE, // optimised away
    HOME_MEMORY,
    HOME_REGISTER,
    HOME_COMPUTED, // it is in `bytes`, and cannot be set
} Home;

enum { COMPUTED_BYTES = 32 };

typedef struct {
    char name[64];          // "player", "x" or "[3]"
    const SymbolFile *file; // which has the type, or NULL for a plain number of `size` bytes
    uint32_t type, size;
    bool is_signed;       // for a plain number
    uint8_t indirections; // how often & has been applied to a thing of that type
    Home home;
    uint32_t address; // or the register's number
    uint8_t bytes[COMPUTED_BYTES];
    uint32_t missing;             // a bit for each of those that is optimised away
    uint8_t bit_shift, bit_count; // of a bit field, from the lowest bit of its `size` bytes
} Value;

// The caller frees `items`.
typedef struct {
    Value *items;
    size_t count;
} ValueList;

// Arguments first. A variable that another one hides is left out.
ValueList values_local(Scope scope);

// C's globals and statics, and the assembler's labels of data, of the parts that are in memory.
ValueList values_global(Scope scope);

// Whether any function or part has a variable of that name.
bool values_have_name(const Symbols *symbols, const char *name);

// By C's rules of scope. `file` is as in a NameQuery.
bool value_of_local(Scope scope, const char *name, Value *value);
bool value_of_global(Scope scope, const char *file, const char *name, Value *value);

// An enumerator of C's.
bool value_of_constant(Scope scope, const char *name, Value *value);

// What a label stands before, if that is a byte, a word or a long of data.
bool value_of_label(Meaning label, const char *name, Value *value);

Value value_of_number(uint32_t number, bool is_signed);

// ---- Reading

// A struct's members, an array's elements, or what a pointer leads to.
uint32_t value_child_count(Scope scope, const Value *value);
Value value_child(Scope scope, const Value *value, uint32_t index);

// C's `.` or `->`, `[]` or `*`, and `&`.
bool value_member(Scope scope, const Value *value, const char *name, Value *member, Error *error);
bool value_element(Scope scope, const Value *value, int32_t index, Value *element, Error *error);
bool value_address(const Value *value, Value *pointer, Error *error);

// Extended by its sign if it has one. An array or a function gives its address.
bool value_number(Scope scope, const Value *value, uint32_t *number, Error *error);
bool value_is_signed(const Value *value);  // after C's promotions
bool value_is_pointer(const Value *value); // or an array

typedef struct {
    char text[1024];
} ValueText;

// "-3", "$C01234 <table+$4>" or "{x = 1, y = 2}". What does not fit ends in "...".
ValueText value_text(Scope scope, const Value *value);
ValueText value_type_text(const Value *value);

// ---- Setting

// What the debugger must write, as an edit, to give a value a number.
typedef struct {
    bool is_register;
    uint32_t address; // or the register's number
    unsigned size;    // up to 8 bytes; 4 for a register
    uint64_t bits;
} ValueWrite;

bool value_plan_write(Scope scope, const Value *value, uint32_t number, ValueWrite *write,
                      Error *error);

// ---- Between the files of this folder

// Fills in the home of a value that has its file and its size.
void frame_find_variable(Scope scope, const CVariable *variable, Value *value);

// With its name and size, but no home.
Value value_of_type(const SymbolFile *file, uint32_t type, const char *name);

// Without typedefs and qualifiers. A plain number has one too.
CType value_type(const Value *value);

// Up to 8 bytes, extended by the sign. False if it is optimised away.
bool value_bits(Scope scope, const Value *value, uint64_t *bits);
double value_real(const Value *value, uint64_t bits);

#endif
