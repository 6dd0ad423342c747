#include "debug/inspect/registers.h"

#include "debug/inspect/memory.h"

#include <ctype.h>
#include <string.h>

const RegisterField status_register_fields[] = {{"T", 15, 15}, {"S", 13, 13}, {"I", 10, 8},
                                                {"X", 4, 4},   {"N", 3, 3},   {"Z", 2, 2},
                                                {"V", 1, 1},   {"C", 0, 0},   {0}};

BitFields view_bit_fields(const RegisterField *fields, unsigned value)
{
    BitFields view = {0};
    for (const RegisterField *field = fields; field && field->name; field++) {
        unsigned width = field->high_bit - field->low_bit + 1U;
        unsigned bits = value >> field->low_bit & ((1U << width) - 1);
        view.items[view.count++] = (BitField){field->name, bits, field->low_bit, width};
        if (width > 1)
            APPEND(view.text, bits > 9 ? " %s=$%X" : " %s=%u", field->name, bits);
        else if (bits)
            APPEND(view.text, " %s", field->name);
    }
    return view;
}

const char *custom_register_at(uint32_t address)
{
    return address - CUSTOM_START < CUSTOM_BYTES ? register_info(address)->name : NULL;
}

static RegisterView view_register(const Debugger *debugger, unsigned offset, bool whole_pointer)
{
    const RegisterInfo *info = register_info(offset);
    RegisterView view = {.offset = offset,
                         .is_pointer = whole_pointer,
                         .is_signed = (offset >= BLTCMOD && offset <= BLTDMOD) ||
                                      offset == BPL1MOD || offset == BPL2MOD,
                         .author =
                             view_register_author(debugger, whole_pointer ? offset + 2 : offset)};
    APPEND(view.name, "%.*s", (int)strlen(info->name) - whole_pointer, info->name);
    if (whole_pointer) {
        view.value = peek_custom_long(debugger->machine, offset);
        view.target = view_address(debugger, view.value);
    } else {
        view.value = peek_custom(debugger->machine, offset);
        view.fields = view_bit_fields(info->fields, view.value);
    }
    return view;
}

bool view_register_named(const Debugger *debugger, const char *name, RegisterView *view,
                         Error *error)
{
    int pointer = custom_pointer_named(name);
    int offset = pointer >= 0 ? pointer : custom_register_named(name);
    if (offset < 0)
        return FAIL(error, "no custom register is called '%s'", name);
    *view = view_register(debugger, offset, pointer >= 0);
    return true;
}

static bool begins_pointer(unsigned offset)
{
    const char *name = register_info(offset)->name;
    char stem[16] = "";
    APPEND(stem, "%.*s", (int)strlen(name) - 1, name);
    return custom_pointer_named(stem) == (int)offset;
}

static void add_registers(RegisterList *list, const Debugger *debugger, unsigned first,
                          unsigned last)
{
    for (unsigned offset = first; offset <= last; offset += 2) {
        const RegisterInfo *info = register_info(offset);
        if (!info->flags || info->flags & REGISTER_BIG_AGNUS || offset == COPJMP1 ||
            offset == COPJMP2)
            continue;
        RegisterView reg = view_register(debugger, offset, begins_pointer(offset));
        LIST_APPEND(list, reg);
        offset += reg.is_pointer ? 2 : 0;
    }
}

RegisterList view_registers(const Debugger *debugger, unsigned first, unsigned last)
{
    RegisterList list = {0};
    add_registers(&list, debugger, first, last);
    return list;
}

CustomView view_custom(const Debugger *debugger)
{
    CustomView view = {.registers = view_registers(debugger, 0, AUD0LCH - 2)};
    add_registers(&view.registers, debugger, BPL1PTH, SPR0PTH - 2);
    for (unsigned i = 0; i < COLOR_COUNT; i++)
        view.colors[i] = peek_custom(debugger->machine, COLOR00 + 2 * i);
    return view;
}

// ---- Setting

static bool write_register(Debugger *debugger, const RegisterView *reg, uint32_t value,
                           Error *error)
{
    if (!reg->is_pointer && value > UINT16_MAX && value < (uint32_t)INT16_MIN)
        return FAIL(error, "$%X does not fit in %s", value, reg->name);
    uint8_t bytes[4];
    store_be32(bytes, value);
    Bytes written = reg->is_pointer ? (Bytes){bytes, 4} : (Bytes){bytes + 2, 2};
    return debugger_write_memory(debugger, CUSTOM_START + reg->offset, written, error);
}

// Moves the value to the place of the field, whose name may be in either case.
static bool place_in_field(const BitFields *fields, const char *name, uint32_t *value,
                           uint32_t *mask, Error *error)
{
    char upper[16] = "";
    for (const char *letter = name; *letter; letter++)
        APPEND(upper, "%c", toupper((unsigned char)*letter));
    for (const BitField *field = fields->items; field < fields->items + fields->count; field++) {
        if (strcmp(field->name, upper) != 0)
            continue;
        if (*value >> field->width)
            return FAIL(error, "$%X does not fit in %s", *value, upper);
        *value <<= field->low_bit;
        *mask = ((1U << field->width) - 1) << field->low_bit;
        return true;
    }
    return FAIL(error, "that register has no field called '%s'", name);
}

static bool set_custom_field(Debugger *debugger, const RegisterView *reg, const char *field,
                             uint32_t value, Error *error)
{
    enum { SET = 0x8000 };
    uint32_t mask;
    if (!place_in_field(&reg->fields, field, &value, &mask, error))
        return false;
    if (reg->offset != DMACON && reg->offset != INTENA && reg->offset != INTREQ &&
        reg->offset != ADKCON)
        return write_register(debugger, reg, (reg->value & ~mask) | value, error);
    return write_register(debugger, reg, mask & ~value & ~SET, error) &&
           write_register(debugger, reg, SET | value, error);
}

static bool set_cpu_register(Debugger *debugger, unsigned number, const char *field, uint32_t value,
                             Error *error)
{
    uint32_t old = cpu_register_value(debugger->machine, number), mask = UINT32_MAX;
    BitFields fields = view_bit_fields(number == REGISTER_SR ? status_register_fields : NULL, old);
    if (field && !place_in_field(&fields, field, &value, &mask, error))
        return false;
    Edit edit = {.kind = EDIT_CPU_REGISTER, .target = number, .value = (old & ~mask) | value};
    return debugger_edit(debugger, edit, error);
}

bool debugger_set_register(Debugger *debugger, const char *name, uint32_t value, Error *error)
{
    const char *dot = strchr(name, '.'), *field = dot ? dot + 1 : NULL;
    char whole[16] = "";
    APPEND(whole, "%.*s", (int)strcspn(name, "."), name);
    int number = cpu_register_named(whole);
    if (number >= 0)
        return set_cpu_register(debugger, number, field, value, error);
    RegisterView reg;
    if (!view_register_named(debugger, whole, &reg, error))
        return FAIL(error, "no register is called '%s'", name);
    return field ? set_custom_field(debugger, &reg, field, value, error)
                 : write_register(debugger, &reg, value, error);
}
