// Where variables are, and where a function saves its caller's registers. DWARF numbers D0 to D7
// and A0 to A7 from 0 to 15, as the CPU does.
#include "debug/symbols/dwarf/reader.h"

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

static CStep literal(Cursor bytes)
{
    if (bytes.left > 8)
        return (CStep){0};
    uint32_t high = cursor_number(&bytes, (unsigned)MAX(bytes.left, 4) - 4);
    return (CStep){STEP_LITERAL, high, cursor_number(&bytes, (unsigned)bytes.left)};
}

// The codes come in pairs without and with a sign: of 1, 2, 4 and 8 bytes, and then of any size.
static uint32_t read_constant(unsigned code, Cursor *program)
{
    bool has_sign = (code - DW_OP_const1u) % 2;
    if (code >= DW_OP_constu)
        return cursor_varying(program, has_sign);
    unsigned size = 1U << (code - DW_OP_const1u) / 2;
    uint32_t number = cursor_number(program, size),
             sign = has_sign && size < 4 ? 1U << (8 * size - 1) : 0;
    return (number ^ sign) - sign;
}

static CStep read_step(Cursor *program)
{
    uint32_t code = cursor_number(program, 1);
    if (code >= DW_OP_lit0 && code <= DW_OP_lit31)
        return (CStep){STEP_NUMBER, code - DW_OP_lit0, 0};
    if (code >= DW_OP_const1u && code <= DW_OP_consts)
        return (CStep){STEP_NUMBER, read_constant(code, program), 0};
    if (code >= DW_OP_reg0 && code <= DW_OP_reg31)
        return (CStep){STEP_IN_REGISTER, code - DW_OP_reg0, 0};
    if (code >= DW_OP_breg0 && code <= DW_OP_breg31)
        return (CStep){STEP_FROM_REGISTER, code - DW_OP_breg0, cursor_varying(program, true)};
    switch (code) {
    case DW_OP_addr: return (CStep){STEP_ADDRESS, cursor_number(program, 4), 0};
    case DW_OP_regx: return (CStep){STEP_IN_REGISTER, cursor_varying(program, false), 0};
    case DW_OP_bregx:
        code = cursor_varying(program, false);
        return (CStep){STEP_FROM_REGISTER, code, cursor_varying(program, true)};
    case DW_OP_fbreg: return (CStep){STEP_FROM_FRAME, cursor_varying(program, true), 0};
    case DW_OP_call_frame_cfa: return (CStep){STEP_CALL_FRAME, 0, 0};
    case DW_OP_deref: return (CStep){STEP_LOAD, 4, 0};
    case DW_OP_deref_size: return (CStep){STEP_LOAD, cursor_number(program, 1), 0};
    case DW_OP_dup: return (CStep){STEP_PICK, 0, 0};
    case DW_OP_over: return (CStep){STEP_PICK, 1, 0};
    case DW_OP_pick: return (CStep){STEP_PICK, cursor_number(program, 1), 0};
    case DW_OP_drop: return (CStep){STEP_DROP, 0, 0};
    case DW_OP_swap: return (CStep){STEP_SWAP, 0, 0};
    case DW_OP_rot: return (CStep){STEP_ROTATE, 0, 0};
    case DW_OP_neg: return (CStep){STEP_UNARY, '-', 0};
    case DW_OP_not: return (CStep){STEP_UNARY, '~', 0};
    case DW_OP_abs: return (CStep){STEP_UNARY, 'a', 0};
    case DW_OP_plus_uconst: return (CStep){STEP_ADD, cursor_varying(program, false), 0};
    case DW_OP_skip:
    case DW_OP_bra:
        return (CStep){STEP_JUMP, read_constant(DW_OP_const2s, program), code == DW_OP_bra};
    case DW_OP_stack_value: return (CStep){STEP_IS_VALUE, 0, 0};
    case DW_OP_piece: return (CStep){STEP_PIECE, cursor_varying(program, false), 0};
    case DW_OP_implicit_value: return literal(cursor_take(program, cursor_varying(program, false)));
    case DW_OP_GNU_uninit: return (CStep){STEP_JUMP, 0, 0}; // a remark: on to the next step
    default: break;
    }
    if (binary_operator(code))
        return (CStep){STEP_BINARY, binary_operator(code), 0};
    cursor_take(program, program->left); // its length is not known either
    return (CStep){0};
}

static void add_place(DwarfReader *reader, uint32_t from, uint32_t to, Cursor program)
{
    CInfo *info = &reader->file->c;
    Slice steps = {(uint32_t)info->steps.count, 0};
    size_t left_after[MOST_STEPS];
    for (; program.left > 0; reader->work++) {
        CStep step = read_step(&program);
        if (steps.count == MOST_STEPS || program.overrun)
            return;
        left_after[steps.count++] = program.left;
        TABLE_ADD(&info->steps, step);
    }
    for (size_t i = 0; i < steps.count; i++) { // a jump counts bytes from its end
        CStep *step = &info->steps.items[steps.first + i];
        if (step->kind != STEP_JUMP)
            continue;
        int64_t left_at_target = (int64_t)left_after[i] - (int32_t)step->a;
        for (step->a = 0; step->a < steps.count && (int64_t)left_after[step->a] >= left_at_target;)
            step->a++;
    }
    TABLE_ADD(&info->places, (CPlace){from, to, steps});
}

// False if it is no block of bytes.
static bool attribute_bytes(DwarfReader *reader, Dwarf_Attribute attribute, Cursor *bytes)
{
    Dwarf_Half form = 0;
    Dwarf_Unsigned size;
    Dwarf_Ptr start;
    Dwarf_Block *block;
    dwarf_whatform(attribute, &form, reader->fault);
    if (form == DW_FORM_exprloc &&
        dwarf_formexprloc(attribute, &size, &start, reader->fault) == DW_DLV_OK) {
        *bytes = (Cursor){start, (size_t)size, false};
        return true;
    }
    bool is_block = form == DW_FORM_block || form == DW_FORM_block1 || form == DW_FORM_block2 ||
                    form == DW_FORM_block4;
    if (!is_block || dwarf_formblock(attribute, &block, reader->fault) != DW_DLV_OK)
        return false;
    *bytes = (Cursor){block->bl_data, (size_t)block->bl_len, false};
    dwarf_dealloc(reader->debug, block, DW_DLA_BLOCK);
    return true;
}

Slice entry_places(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name)
{
    Dwarf_Attribute attribute = entry_attribute(reader, entry, name);
    if (!attribute)
        return (Slice){0};
    size_t first = reader->file->c.places.count;
    Cursor program;
    if (attribute_bytes(reader, attribute, &program))
        add_place(reader, 0, UINT32_MAX, program);
    else
        for (List list = list_of(reader, attribute, true); list_next(reader, &list);)
            add_place(reader, list.from, list.to, list.program);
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
    Cursor bytes;
    if (attribute_number(reader, attribute, &number))
        step = (CStep){STEP_LITERAL, (uint32_t)(number >> 32), (uint32_t)number};
    else if (attribute_bytes(reader, attribute, &bytes))
        step = literal(bytes);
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
