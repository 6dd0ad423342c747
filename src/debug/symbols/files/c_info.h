// What a compiler has recorded of a program's types, variables and stack frames, in plain tables.
// Addresses in them are those of Section.debug_base, and names are as in a SymbolFile.
#ifndef OCS_DEBUG_C_INFO_H
#define OCS_DEBUG_C_INFO_H

#include "debug/symbols/files/tables.h"

// A stretch of one of the tables.
typedef struct {
    uint32_t first, count;
} Slice;

typedef enum {
    TYPE_VOID,
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_FLOAT,
    TYPE_ENUM,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_FUNCTION,
    TYPE_ALIAS, // a typedef, or without a name a qualifier
} TypeKind;

typedef struct {
    TypeKind kind;
    uint32_t name, size;
    uint32_t target; // what it points to, holds or stands for
    uint32_t length; // of an array, or 0 if that is not known
    Slice members;
} CType;

// Of a struct, a union or an enum.
typedef struct {
    uint32_t name, type;
    uint32_t offset; // in bits from the most significant, or an enumerator's value
    uint32_t bits;   // 0 unless it is a bit field
} CMember;

// A step of the stack machine that finds a value. The comments have their operands.
typedef enum {
    STEP_UNKNOWN,
    STEP_NUMBER,        // the number
    STEP_ADDRESS,       // one of debug_base's
    STEP_FROM_REGISTER, // its number, and an offset
    STEP_FROM_FRAME,    // an offset from the function's frame base
    STEP_CALL_FRAME,    // pushes the stack pointer as it was before the call
    STEP_LOAD,          // the size
    STEP_PICK,          // the depth
    STEP_DROP,
    STEP_SWAP,
    STEP_ROTATE,
    STEP_UNARY,       // - ~ or a for the absolute value
    STEP_BINARY,      // a character: see dwarf/places.c
    STEP_ADD,         // the number
    STEP_JUMP,        // the step, and whether it depends on the top of the stack
    STEP_IN_REGISTER, // its number
    STEP_IS_VALUE,    // the top of the stack is no address
    STEP_LITERAL,     // two longs
    STEP_PIECE,       // its size
} StepKind;

typedef struct {
    StepKind kind;
    uint32_t a, b;
} CStep;

// Where a variable is while the PC is in a range.
typedef struct {
    uint32_t from, to;
    Slice steps;
} CPlace;

typedef struct {
    uint32_t name, type;
    uint32_t block;
    uint32_t next; // in its block, or 0
    bool is_argument;
    Slice places;
} CVariable;

typedef enum { BLOCK_UNIT, BLOCK_FUNCTION, BLOCK_INLINED, BLOCK_BRACES } BlockKind;

typedef struct {
    BlockKind kind;
    uint32_t parent; // lies before it in the table
    uint32_t name, entry;
    uint32_t call_source, call_line;
    uint32_t first_variable, last_variable; // or 0
    Slice frame_base;                       // places
} CBlock;

typedef struct {
    uint32_t from, to;
    uint32_t block;
    uint32_t around; // the range that was open where this one began, from 1, or 0
} CRange;

// How to find the caller's registers while the PC is in a range.
typedef struct {
    uint32_t from, to;
    uint8_t base; // the register that the call frame is reckoned from
    int32_t offset;
    int32_t saved[16]; // from the call frame, or 0 if the register is not saved
} CUnwinding;

// All zero is none. Otherwise item 0 of `types` is void, and those of `variables` and `blocks`
// stand for none.
typedef struct {
    TABLE_OF(CType) types;
    TABLE_OF(CMember) members;
    TABLE_OF(CStep) steps;
    TABLE_OF(CPlace) places;
    TABLE_OF(CVariable) variables;
    TABLE_OF(CBlock) blocks;
    TABLE_OF(CRange) ranges;         // in order
    TABLE_OF(CUnwinding) unwindings; // the same
} CInfo;

void c_info_finish(CInfo *info);
void c_info_free(CInfo *info);

// The innermost block at the address, or 0.
uint32_t c_info_block_at(const CInfo *info, uint32_t address);

// The function, inlined or not, that the block is or lies in, or 0.
uint32_t c_info_routine_of(const CInfo *info, uint32_t block);

// The innermost block of one of the frames at an address, as for symbols_locate_frame.
uint32_t c_info_frame_block(const CInfo *info, uint32_t address, unsigned level);

#endif
