#include "debug/inspect/disassembler.h"

#include "core/base/register_table.h"
#include "debug/inspect/peek.h"

#include <stdio.h>
#include <string.h>

// A displacement counts only from the custom registers, since other bases change as code runs.
static bool address_of(Reference reference, const M68k *cpu, uint32_t *address)
{
    *address = reference.value;
    if (reference.kind != REFERENCE_DISPLACEMENT)
        return true;
    uint32_t base = cpu->r[reference.base];
    *address += base;
    return (base & ADDRESS_MASK) - CUSTOM_START < CUSTOM_BYTES;
}

static AddressText name_of(uint32_t address, bool is_immediate, const Symbols *symbols)
{
    AddressText name = {""};
    address &= ADDRESS_MASK;
    if (address - CUSTOM_START >= CUSTOM_BYTES)
        return is_immediate && symbols_locate(symbols, address).offset
                   ? name
                   : symbols_name(symbols, address);
    if (register_info(address)->name && address != CUSTOM_START)
        snprintf(name.text, sizeof name.text, "%s", register_info(address)->name);
    return name;
}

AddressText disassembly_notes(const Disassembly *instruction, Scope scope)
{
    AddressText notes = {""};
    for (unsigned i = 0; i < instruction->reference_count; i++) {
        Reference reference = instruction->references[i];
        uint32_t address;
        if (!address_of(reference, &scope.machine->cpu, &address))
            continue;
        AddressText name = name_of(address, reference.kind == REFERENCE_IMMEDIATE, scope.symbols);
        size_t length = strlen(notes.text);
        if (name.text[0])
            snprintf(notes.text + length, sizeof notes.text - length, "%s%.120s",
                     length ? ", " : "", name.text);
    }
    return notes;
}
