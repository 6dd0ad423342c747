#include "debug/inspect/disassembler.h"

#include "core/base/register_table.h"
#include "debug/inspect/peek.h"
#include "os/shared_library.h"

#include <capstone/capstone.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_INSTRUCTION = 10 };

static struct {
    __typeof__(cs_open) *open;
    __typeof__(cs_disasm) *disasm;
    __typeof__(cs_free) *free;
    __typeof__(cs_close) *close;
    bool loaded;
} capstone;

static void load_capstone(void)
{
    static const LibraryFunction functions[] = {
        {"cs_open", (void **)&capstone.open},
        {"cs_disasm", (void **)&capstone.disasm},
        {"cs_free", (void **)&capstone.free},
        {"cs_close", (void **)&capstone.close},
        {0},
    };
    char file[32];
    snprintf(file, sizeof file, "libcapstone.so.%d", CS_API_MAJOR);
    Error error;
    capstone.loaded = shared_library_load(file, functions, &error);
    if (!capstone.loaded)
        report("disassembly needs Capstone: %s", error.text);
}

static bool open_capstone(csh *handle)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_capstone);
    return capstone.loaded &&
           capstone.open(CS_ARCH_M68K, CS_MODE_BIG_ENDIAN | CS_MODE_M68K_000, handle) == CS_ERR_OK;
}

Disassembly disassemble(const ocs_machine *machine, uint32_t address)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    ocs_read_memory(machine, address, bytes, sizeof bytes);
    Disassembly result = {.size = 2};
    snprintf(result.text, sizeof result.text, "dc.w    $%04x", load_be16(bytes));
    csh handle;
    cs_insn *decoded;
    if (!open_capstone(&handle))
        return result;
    if (capstone.disasm(handle, bytes, sizeof bytes, address, 1, &decoded) == 1) {
        if (decoded->id != M68K_INS_INVALID) {
            snprintf(result.text, sizeof result.text, decoded->op_str[0] ? "%-7s %s" : "%s%s",
                     decoded->mnemonic, decoded->op_str);
            result.size = decoded->size;
        }
        capstone.free(decoded, 1);
    }
    capstone.close(&handle);
    return result;
}

// `dollar` is at a number in the text. False if the number cannot be an address.
static bool operand_address(const char *dollar, const M68k *cpu, uint32_t *address)
{
    char *end;
    *address = (uint32_t)strtoul(dollar + 1, &end, 16);
    if (strncmp(end, "(a", 2) != 0)
        return true;
    uint32_t base = cpu->r[8 + (end[2] & 7)];
    *address = base + (dollar[-1] == '-' ? -*address : *address);
    return end[3] == ')' && (base & ADDRESS_MASK) - CUSTOM_START < CUSTOM_BYTES;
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
    if (strncmp(instruction->text, "dc.", 3) == 0)
        return notes;
    for (const char *dollar = instruction->text; (dollar = strchr(dollar + 1, '$'));) {
        uint32_t address;
        if (!operand_address(dollar, &scope.machine->cpu, &address))
            continue;
        AddressText name = name_of(address, dollar[-1] == '#', scope.symbols);
        size_t length = strlen(notes.text);
        if (name.text[0])
            snprintf(notes.text + length, sizeof notes.text - length, "%s%.120s",
                     length ? ", " : "", name.text);
    }
    return notes;
}
