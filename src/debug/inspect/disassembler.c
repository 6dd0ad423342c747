// Fills in a pattern's listing. Beside the pattern's own fields, these letters may follow a $:
//
//     i  immediate data     q  a count of 1 to 8       m  MOVEM's registers    M  the a of movea
//     o  a displacement     t  a branch's target       p  those, for -(An)     H  a shift's name
//     s  ccr or sr          R  the size of that       n  a bit's number         B  bchg and its kin
//     Y  the size of a bit's operand
#include "debug/inspect/disassembler.h"

#include "core/m68k/decoder/fields.h"
#include "core/m68k/decoder/forms.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MNEMONIC_WIDTH = 7 };

typedef struct {
    const uint8_t *bytes;
    uint32_t address;
    unsigned opcode;
    Fields fields;
    Size size;
    unsigned register_mask;
    Disassembly result;
} Lister;

PRINTF_LIKE(2) static void put(Lister *lister, const char *format, ...)
{
    char *text = lister->result.text;
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof lister->result.text - length, format, arguments);
    va_end(arguments);
}

static unsigned value_of(const Lister *lister, int letter)
{
    return field(&lister->fields, letter, lister->opcode);
}

static uint32_t next_address(const Lister *lister)
{
    return lister->address + lister->result.size;
}

static uint32_t take(Lister *lister, Size size)
{
    const uint8_t *bytes = lister->bytes + lister->result.size;
    lister->result.size += MAX(size, WORD);
    return size == LONG ? load_be32(bytes) : clip(size, load_be16(bytes));
}

static void refer(Lister *lister, Reference reference)
{
    lister->result.references[lister->result.reference_count++] = reference;
}

static void put_address(Lister *lister, uint32_t address)
{
    refer(lister, (Reference){REFERENCE_ADDRESS, address, 0});
    put(lister, "$%x", (unsigned)address);
}

static void put_signed(Lister *lister, int value)
{
    put(lister, value < 0 ? "-$%x" : "$%x", (unsigned)(value < 0 ? -value : value));
}

static void put_immediate(Lister *lister)
{
    uint32_t value = take(lister, lister->size);
    refer(lister, (Reference){REFERENCE_IMMEDIATE, value, 0});
    put(lister, "#$%x", (unsigned)value);
}

static void put_displacement(Lister *lister, unsigned base)
{
    int32_t displacement = sign_extend(WORD, take(lister, WORD));
    refer(lister, (Reference){REFERENCE_DISPLACEMENT, displacement, A0 + base});
    put_signed(lister, displacement);
}

static void put_register(Lister *lister, unsigned index)
{
    put(lister, "%c%u", index < A0 ? 'd' : 'a', index & 7);
}

// The 68000 ignores the bits in which later CPUs keep a scale and further modes.
static void put_indexed(Lister *lister, Ea ea)
{
    uint32_t pc = next_address(lister);
    unsigned word = take(lister, WORD);
    if (ea.mode == PC_INDEXED) {
        put_address(lister, pc + sign_extend(BYTE, word));
        put(lister, "(pc, ");
    } else {
        if (clip(BYTE, word))
            put_signed(lister, sign_extend(BYTE, word));
        put(lister, "(a%u, ", ea.reg);
    }
    put_register(lister, word >> 12);
    put(lister, ".%c)", word & 0x800 ? 'l' : 'w');
}

static void put_operand(Lister *lister, int letter)
{
    Ea ea = {mode_of(letter, lister->opcode), lister->opcode >> register_shift(letter) & 7};
    uint32_t pc = next_address(lister);
    switch (ea.mode) {
    case DATA_REGISTER: put_register(lister, ea.reg); break;
    case ADDRESS_REGISTER: put_register(lister, A0 + ea.reg); break;
    case INDIRECT: put(lister, "(a%u)", ea.reg); break;
    case POSTINCREMENT: put(lister, "(a%u)+", ea.reg); break;
    case PREDECREMENT: put(lister, "-(a%u)", ea.reg); break;
    case DISPLACED:
        put_displacement(lister, ea.reg);
        put(lister, "(a%u)", ea.reg);
        break;
    case INDEXED:
    case PC_INDEXED: put_indexed(lister, ea); break;
    case ABSOLUTE_SHORT: {
        unsigned word = take(lister, WORD);
        refer(lister, (Reference){REFERENCE_ADDRESS, sign_extend(WORD, word), 0});
        put(lister, "$%x.w", word);
        break;
    }
    case ABSOLUTE_LONG:
        put_address(lister, take(lister, LONG));
        put(lister, ".l");
        break;
    case PC_DISPLACED:
        put_address(lister, pc + sign_extend(WORD, take(lister, WORD)));
        put(lister, "(pc)");
        break;
    case IMMEDIATE: put_immediate(lister); break;
    }
}

static void put_registers(Lister *lister, bool reversed)
{
    bool listed[M68K_REGISTER_COUNT];
    for (unsigned i = 0; i < M68K_REGISTER_COUNT; i++)
        listed[i] = lister->register_mask >> (reversed ? SP - i : i) & 1;
    if (!lister->register_mask)
        put(lister, "#$0");
    const char *separator = "";
    for (unsigned i = 0; i < M68K_REGISTER_COUNT; i++) {
        bool follows = i % 8 > 0 && listed[i - 1], is_followed = i % 8 < 7 && listed[i + 1];
        if (!listed[i] || (follows && is_followed))
            continue;
        put(lister, "%s", follows ? "-" : separator);
        put_register(lister, i);
        separator = "/";
    }
}

static void put_target(Lister *lister)
{
    uint32_t pc = next_address(lister);
    uint32_t offset = lister->size == BYTE ? lister->opcode : take(lister, WORD);
    put_address(lister, pc + sign_extend(lister->size, offset));
}

static const char *condition_name(const Lister *lister, int letter)
{
    static const char names[][3] = {"t",  "f",  "hi", "ls", "cc", "cs", "ne", "eq",
                                    "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le"};
    unsigned condition = value_of(lister, letter);
    const char *stem = lister->result.text;
    bool is_bra = condition == 0 && strcmp(stem, "b") == 0;
    bool is_dbra = condition == 1 && strcmp(stem, "db") == 0;
    return is_bra || is_dbra ? "ra" : names[condition];
}

static const char *shift_name(const Lister *lister)
{
    static const char names[][5] = {"asr", "asl", "lsr", "lsl", "roxr", "roxl", "ror", "rol"};
    unsigned kind = value_of(lister, 'K');
    return names[lister->fields.mask['L'] ? kind << 1 | value_of(lister, 'L') : kind];
}

static void put_letter(Lister *lister, int letter)
{
    static const char bit_operations[][5] = {"btst", "bchg", "bclr", "bset"};
    switch (letter) {
    case 'E':
    case 'T': put_operand(lister, letter); break;
    case 'S':
    case 'W':
    case 'Z': put(lister, "%c", " bw l"[size_of(&lister->fields, lister->opcode)]); break;
    case 'R': put(lister, "%c", value_of(lister, 'R') ? 'w' : 'b'); break;
    case 's': put(lister, "%s", value_of(lister, 'R') ? "sr" : "ccr"); break;
    case 'M': put(lister, "%s", mode_of('T', lister->opcode) == ADDRESS_REGISTER ? "a" : ""); break;
    case 'Y': put(lister, "%c", mode_of('E', lister->opcode) == DATA_REGISTER ? 'l' : 'b'); break;
    case 'n': put(lister, "#$%x", (unsigned)take(lister, BYTE)); break;
    case 'H': put(lister, "%s", shift_name(lister)); break;
    case 'B': put(lister, "%s", bit_operations[value_of(lister, 'K')]); break;
    case 'C':
    case 'c': put(lister, "%s", condition_name(lister, letter)); break;
    case 'i': put_immediate(lister); break;
    case 'q': put(lister, "$%u", (value_of(lister, 'v') + 7) % 8 + 1); break;
    case 'v': put(lister, "$%x", value_of(lister, 'v')); break;
    case 'o': put_displacement(lister, value_of(lister, 'a')); break;
    case 't': put_target(lister); break;
    case 'm':
    case 'p': put_registers(lister, letter == 'p'); break;
    default: put(lister, "%u", value_of(lister, letter)); break;
    }
}

// The mnemonic's suffix is the size of the operands that follow.
static void end_mnemonic(Lister *lister)
{
    const char *text = lister->result.text;
    lister->size = strstr(text, ".b") ? BYTE : WORD;
    if (strstr(text, ".l"))
        lister->size = LONG;
    put(lister, "%*s ", MAX(0, MNEMONIC_WIDTH - (int)strlen(text)), "");
}

Disassembly disassemble_bytes(const uint8_t bytes[LONGEST_INSTRUCTION], uint32_t address)
{
    Lister lister = {.bytes = bytes, .address = address};
    lister.opcode = take(&lister, WORD);
    const M68kForm *form = m68k_form(lister.opcode);
    lister.fields = parse_fields(form->bits);
    if (!form->listing[0])
        put(&lister, "dc.w    $%04x", lister.opcode);
    // The mask is the first word, on whichever side it is listed.
    if (strstr(form->listing, "movem"))
        lister.register_mask = take(&lister, WORD);
    for (const char *next = form->listing; *next; next++) {
        if (*next == '$')
            put_letter(&lister, *++next);
        else if (next == strchr(form->listing, ' '))
            end_mnemonic(&lister);
        else
            put(&lister, "%c", *next);
    }
    return lister.result;
}

Disassembly disassemble(const ocs_machine *machine, uint32_t address)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    ocs_read_memory(machine, address, bytes, sizeof bytes);
    return disassemble_bytes(bytes, address);
}
