// The custom registers by their fields, and setting any register by its name.
#ifndef OCS_DEBUG_INSPECT_REGISTERS_H
#define OCS_DEBUG_INSPECT_REGISTERS_H

#include "core/base/register_table.h"
#include "debug/inspect/place.h"

enum { COLOR_COUNT = 32 };

typedef struct {
    const char *name;
    unsigned value, low_bit, width;
} BitField;

typedef struct {
    BitField items[16];
    size_t count;
    char text[160]; // each wide field, and each bit that is set: " BPU=5 COLOR"
} BitFields;

// A pointer's two halves count as one register.
typedef struct {
    char name[12];
    unsigned offset;
    uint32_t value;
    bool is_pointer, is_signed;
    NamedAddress target; // of a pointer
    BitFields fields;
    Author author;
} RegisterView;

typedef struct {
    RegisterView *items;
    size_t count;
} RegisterList;

// All but what the views of audio and sprites show.
typedef struct {
    RegisterList registers;
    uint16_t colors[COLOR_COUNT];
} CustomView;

extern const RegisterField status_register_fields[];

// `fields` is NULL, or ends with one that has no name.
BitFields view_bit_fields(const RegisterField *fields, unsigned value);

bool view_register_named(const Debugger *debugger, const char *name, RegisterView *view,
                         Error *error);

// Those from one offset to another, without the strobes, which hold nothing.
RegisterList view_registers(const Debugger *debugger, unsigned first, unsigned last);
CustomView view_custom(const Debugger *debugger);

// The name of the custom register at this address, or NULL.
const char *custom_register_at(uint32_t address);

// Sets one of the CPU's registers, or writes a custom register or a whole pointer. A name
// such as "bplcon0.bpu" sets one field.
bool debugger_set_register(Debugger *debugger, const char *name, uint32_t value, Error *error);

#endif
