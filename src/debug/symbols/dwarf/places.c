// Where variables are, and where a function saves its caller's registers. DWARF numbers D0 to D7
// and A0 to A7 from 0 to 15, as the CPU does.
#include "debug/symbols/dwarf/reader.h"

#include <string.h>

enum { MOST_STEPS = 128, REGISTERS = 16, FRAME_COLUMNS = 32 };

// Signed division is '/', and the shifts are 'l', 'r' and, with the sign, 's'. '[' and ']' are <=
// and
// >=, and '!' is unequal.
static char binary_operator(unsigned code)
{
    static const struct {
        uint8_t code;
        char sign;
    } operators[] = {{DW_OP_and, '&'},   {DW_OP_or, '|'},  {DW_OP_xor, '^'},  {DW_OP_plus, '+'},
                     {DW_OP_minus, '-'}, {DW_OP_mul, '*'}, {DW_OP_div, '/'},  {DW_OP_mod, '%'},
                     {DW_OP_shl, 'l'},   {DW_OP_shr, 'r'}, {DW_OP_shra, 's'}, {DW_OP_eq, '='},
                     {DW_OP_ne, '!'},    {DW_OP_lt, '<'},  {DW_OP_gt, '>'},   {DW_OP_le, '['},
                     {DW_OP_ge, ']'}};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].code == code)
            return operators[i].sign;
    return 0;
}

static CStep literal(const uint8_t *bytes, uint64_t size)
{
    uint8_t padded[8] = {0};
    if (size > sizeof padded || !bytes)
        return (CStep){0};
    memcpy(padded + sizeof padded - size, bytes, size);
    return (CStep){STEP_LITERAL, load_be32(padded), load_be32(padded + 4)};
}

static CStep step_of(unsigned code, Dwarf_Unsigned first, Dwarf_Unsigned second)
{
    uint32_t a = (uint32_t)first, b = (uint32_t)second;
    if (code >= DW_OP_lit0 && code <= DW_OP_lit31)
        return (CStep){STEP_NUMBER, code - DW_OP_lit0, 0};
    if (code >= DW_OP_const1u && code <= DW_OP_consts)
        return (CStep){STEP_NUMBER, a, 0};
    if (code >= DW_OP_reg0 && code <= DW_OP_reg31)
        return (CStep){STEP_IN_REGISTER, code - DW_OP_reg0, 0};
    if (code >= DW_OP_breg0 && code <= DW_OP_breg31)
        return (CStep){STEP_FROM_REGISTER, code - DW_OP_breg0, a};
    switch (code) {
    case DW_OP_addr: return (CStep){STEP_ADDRESS, a, 0};
    case DW_OP_regx: return (CStep){STEP_IN_REGISTER, a, 0};
    case DW_OP_bregx: return (CStep){STEP_FROM_REGISTER, a, b};
    case DW_OP_fbreg: return (CStep){STEP_FROM_FRAME, a, 0};
    case DW_OP_call_frame_cfa: return (CStep){STEP_CALL_FRAME, 0, 0};
    case DW_OP_deref: return (CStep){STEP_LOAD, 4, 0};
    case DW_OP_deref_size: return (CStep){STEP_LOAD, a, 0};
    case DW_OP_dup: return (CStep){STEP_PICK, 0, 0};
    case DW_OP_over: return (CStep){STEP_PICK, 1, 0};
    case DW_OP_pick: return (CStep){STEP_PICK, a, 0};
    case DW_OP_drop: return (CStep){STEP_DROP, 0, 0};
    case DW_OP_swap: return (CStep){STEP_SWAP, 0, 0};
    case DW_OP_rot: return (CStep){STEP_ROTATE, 0, 0};
    case DW_OP_neg: return (CStep){STEP_UNARY, '-', 0};
    case DW_OP_not: return (CStep){STEP_UNARY, '~', 0};
    case DW_OP_abs: return (CStep){STEP_UNARY, 'a', 0};
    case DW_OP_plus_uconst: return (CStep){STEP_ADD, a, 0};
    case DW_OP_skip:
    case DW_OP_bra: return (CStep){STEP_JUMP, (uint32_t)(int16_t)a, code == DW_OP_bra};
    case DW_OP_stack_value: return (CStep){STEP_IS_VALUE, 0, 0};
    case DW_OP_piece: return (CStep){STEP_PIECE, a, 0};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the library gives the bytes in this way
    case DW_OP_implicit_value: return literal((const uint8_t *)(uintptr_t)second, first);
    default:
        return (CStep){binary_operator(code) ? STEP_BINARY : STEP_UNKNOWN, binary_operator(code),
                       0};
    }
}

static Slice read_steps(DwarfReader *reader, Dwarf_Locdesc_c program, size_t count)
{
    CInfo *info = &reader->file->c;
    Slice slice = {(uint32_t)info->steps.count, count <= MOST_STEPS ? (uint32_t)count : 0};
    Dwarf_Unsigned offsets[MOST_STEPS] = {0};
    for (size_t i = 0; i < slice.count; i++, reader->work++) {
        Dwarf_Small code = 0;
        Dwarf_Unsigned first = 0, second = 0, third;
        dwarf_get_location_op_value_c(program, i, &code, &first, &second, &third, &offsets[i],
                                      reader->fault);
        TABLE_ADD(&info->steps, step_of(code, first, second));
    }
    for (size_t i = 0; i < slice.count;
         i++) { // a jump is 3 bytes long, and counts bytes from its end
        CStep *step = &info->steps.items[slice.first + i];
        if (step->kind != STEP_JUMP)
            continue;
        uint32_t target = (uint32_t)offsets[i] + 3 + step->a;
        for (step->a = 0; step->a < slice.count && offsets[step->a] < target;)
            step->a++;
    }
    return slice;
}

static void read_place(DwarfReader *reader, Dwarf_Loc_Head_c list, Dwarf_Unsigned index)
{
    Dwarf_Small entry_kind, list_kind;
    Dwarf_Unsigned raw_from, raw_to, count, program_at, entry_at;
    Dwarf_Bool lacks_addresses;
    Dwarf_Addr from, to;
    Dwarf_Locdesc_c program;
    if (dwarf_get_locdesc_entry_d(list, index, &entry_kind, &raw_from, &raw_to, &lacks_addresses,
                                  &from, &to, &count, &program, &list_kind, &program_at, &entry_at,
                                  reader->fault) != DW_DLV_OK ||
        count == 0 || lacks_addresses)
        return;
    bool everywhere = list_kind == DW_LKIND_expression || entry_kind == DW_LLE_default_location;
    CPlace place = {everywhere ? 0 : (uint32_t)from, everywhere ? UINT32_MAX : (uint32_t)to,
                    read_steps(reader, program, count)};
    TABLE_ADD(&reader->file->c.places, place);
}

Slice entry_places(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name)
{
    Dwarf_Attribute attribute = entry_attribute(reader, entry, name);
    if (!attribute)
        return (Slice){0};
    size_t first = reader->file->c.places.count;
    Dwarf_Loc_Head_c list;
    Dwarf_Unsigned count;
    if (dwarf_get_loclist_c(attribute, &list, &count, reader->fault) == DW_DLV_OK) {
        for (Dwarf_Unsigned i = 0; i < count && reader->work++ < MOST_RECORDS; i++)
            read_place(reader, list, i);
        dwarf_dealloc_loc_head_c(list);
    }
    dwarf_dealloc_attribute(attribute);
    return (Slice){(uint32_t)first, (uint32_t)(reader->file->c.places.count - first)};
}

Slice entry_constant_place(DwarfReader *reader, Dwarf_Die entry)
{
    Dwarf_Attribute attribute = entry_attribute(reader, entry, DW_AT_const_value);
    if (!attribute)
        return (Slice){0};
    CInfo *info = &reader->file->c;
    CStep step = {0};
    uint64_t number;
    Dwarf_Block *block;
    if (attribute_number(reader, attribute, &number))
        step = (CStep){STEP_LITERAL, (uint32_t)(number >> 32), (uint32_t)number};
    else if (dwarf_formblock(attribute, &block, reader->fault) == DW_DLV_OK)
        step = literal(block->bl_data, block->bl_len);
    dwarf_dealloc_attribute(attribute);
    TABLE_ADD(&info->steps, step);
    TABLE_ADD(&info->places, (CPlace){0, UINT32_MAX, {(uint32_t)info->steps.count - 1, 1}});
    return (Slice){(uint32_t)info->places.count - 1, 1};
}

// ---- Call frames

#ifdef DW_LIBDWARF_VERSION_MAJOR
#define RULE_OFFSET dw_offset
typedef Dwarf_Small *RecordBytes;
typedef Dwarf_Unsigned RuleNumber;
typedef Dwarf_Block RuleBlock;
#else
#define RULE_OFFSET dw_offset_or_block_len
typedef Dwarf_Ptr RecordBytes;
typedef Dwarf_Signed RuleNumber;
typedef Dwarf_Ptr RuleBlock;
#endif

// Returns where the next row begins, or `end`.
static uint32_t read_unwinding(DwarfReader *reader, Dwarf_Fde function, uint32_t pc, uint32_t end)
{
    Dwarf_Small kind;
    RuleNumber has_offset, base, offset;
    RuleBlock block;
    Dwarf_Addr row, next;
    Dwarf_Bool has_more;
    Dwarf_Regtable_Entry3 rules[FRAME_COLUMNS];
    Dwarf_Regtable3 table = {.rt3_reg_table_size = FRAME_COLUMNS, .rt3_rules = rules};
    if (dwarf_get_fde_info_for_cfa_reg3_b(function, pc, &kind, &has_offset, &base, &offset, &block,
                                          &row, &has_more, &next, reader->fault) != DW_DLV_OK ||
        dwarf_get_fde_info_for_all_regs3(function, pc, &table, &row, reader->fault) != DW_DLV_OK)
        return end;
    CUnwinding unwinding = {.from = pc,
                            .to = has_more && next > pc && next < end ? (uint32_t)next : end,
                            .base = (uint8_t)base,
                            .offset = (int32_t)offset};
    for (size_t i = 0; i < REGISTERS; i++)
        if (rules[i].dw_value_type == DW_EXPR_OFFSET && rules[i].dw_offset_relevant)
            unwinding.saved[i] = (int32_t)rules[i].RULE_OFFSET;
    if (kind == DW_EXPR_OFFSET && (Dwarf_Unsigned)base < REGISTERS)
        TABLE_ADD(&reader->file->c.unwindings, unwinding);
    return unwinding.to;
}

static void read_function_frames(DwarfReader *reader, Dwarf_Fde function)
{
    Dwarf_Addr from;
    Dwarf_Unsigned size, record_size;
    RecordBytes record;
    Dwarf_Off common_at, record_at;
    Dwarf_Signed common;
    if (dwarf_get_fde_range(function, &from, &size, &record, &record_size, &common_at, &common,
                            &record_at, reader->fault) != DW_DLV_OK ||
        (from == 0 && !lives_at_0(reader, "", (uint32_t)size)))
        return;
    // The library runs a function's whole program again for each row.
    uint32_t end = (uint32_t)(from + size);
    for (uint32_t pc = (uint32_t)from; pc < end && reader->work < MOST_RECORDS;) {
        pc = read_unwinding(reader, function, pc, end);
        reader->work += 1 + record_size / 256;
    }
}

void read_unwindings(DwarfReader *reader)
{
    dwarf_set_frame_rule_table_size(reader->debug, FRAME_COLUMNS);
    for (int for_exceptions = 0; for_exceptions < 2; for_exceptions++) {
        Dwarf_Cie *commons;
        Dwarf_Fde *functions;
        Dwarf_Signed common_count, count;
        if ((for_exceptions ? dwarf_get_fde_list_eh
                            : dwarf_get_fde_list)(reader->debug, &commons, &common_count,
                                                  &functions, &count, reader->fault) != DW_DLV_OK)
            continue;
        for (Dwarf_Signed i = 0; i < count; i++)
            read_function_frames(reader, functions[i]);
        dwarf_dealloc_fde_cie_list(reader->debug, commons, common_count, functions, count);
    }
}
