// Walks back from a store with the set of register bits that it depends on. Moves, shifts and logic
// pass bits on; arithmetic ends the trail. A bit that comes up twice is dropped, since the
// exclusive ors by which programs exchange bit fields cancel it.
#include "core/m68k/decoder/forms.h"
#include "debug/inspect/lineage/transcript.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

enum { X_FLAG = 16, OPCODE_RTE = 0x4E73, LONGEST_WALK = 4000 };

typedef struct {
    enum { OPERAND_OTHER, OPERAND_REGISTER, OPERAND_CONSTANT, OPERAND_MEMORY } kind;
    unsigned number;           // of a register
    uint32_t value;            // before the instruction
    const Transfer *transfers; // the reads of memory
} Operand;

typedef struct {
    const Executed *executed;
    char name[8];
    unsigned bits; // its size
    Operand source, destination;
    const Transfer *transfers;
    size_t transfer_count;
} Instruction;

typedef struct {
    uint32_t wanted[X_FLAG + 1];
    Ingredients found;
} Trail;

// ---- Reading an instruction from its listing

static bool is(const Instruction *instruction, const char *names)
{
    char word[sizeof instruction->name + 2] = "";
    APPEND(word, " %s ", instruction->name);
    return strstr(names, word) != NULL;
}

static Operand read_operand(const Instruction *instruction, const char *text,
                            size_t *transfers_used)
{
    if ((text[0] == 'd' || text[0] == 'a') && text[1] >= '0' && text[1] <= '7') {
        unsigned number = (text[0] == 'a' ? 8 : 0) + (unsigned)(text[1] - '0');
        return (Operand){OPERAND_REGISTER, number, instruction->executed->registers[number], NULL};
    }
    if (text[0] == '#')
        return (Operand){OPERAND_CONSTANT, 0, (uint32_t)strtoul(text + 2, NULL, 16), NULL};
    size_t count = instruction->bits > 16 ? 2 : 1;
    if (*transfers_used + count > instruction->transfer_count ||
        instruction->transfers[*transfers_used].is_write)
        return (Operand){0};
    Operand operand = {OPERAND_MEMORY, .transfers = instruction->transfers + *transfers_used};
    for (const Transfer *read = operand.transfers; read < operand.transfers + count; read++) {
        bool is_high =
            count == 2 && read->address < operand.transfers[read == operand.transfers].address;
        operand.value |= (uint32_t)read->value << (is_high ? 16 : 0);
    }
    *transfers_used += count;
    return operand;
}

static Instruction read_instruction(const Transcript *transcript, const Executed *executed)
{
    bool is_last = executed + 1 == transcript->instructions.items + transcript->instructions.count;
    size_t end = is_last ? transcript->cpu_transfers.count : executed[1].first_transfer, used = 0;
    Instruction instruction = {.executed = executed,
                               .transfers =
                                   transcript->cpu_transfers.items + executed->first_transfer,
                               .transfer_count = end - executed->first_transfer};
    Disassembly listing = disassemble_bytes(executed->bytes, executed->pc);
    const char *suffix = listing.text + strcspn(listing.text, ". ");
    APPEND(instruction.name, "%.*s", (int)(suffix - listing.text), listing.text);
    instruction.bits = string_starts(suffix, ".b") ? 8 : string_starts(suffix, ".w") ? 16 : 32;
    const char *first = suffix + strcspn(suffix, " "), *second = first += strspn(first, " ");
    for (int depth = 0; *second && (depth > 0 || *second != ','); second++)
        depth += (*second == '(') - (*second == ')');
    if (*second)
        instruction.source = read_operand(&instruction, first, &used);
    instruction.destination = read_operand(&instruction, *second ? second + 2 : first, &used);
    return instruction;
}

// The lowest address of its reads or of its writes.
static uint32_t lowest_address(const Transfer *transfers, size_t count, bool of_writes)
{
    uint32_t lowest = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        if (transfers[i].is_write == of_writes)
            lowest = MIN(lowest, transfers[i].address);
    return lowest;
}

// ---- Asking for bits

static void want_memory(Trail *trail, const Instruction *instruction, BitAddress bit)
{
    Ingredients *found = &trail->found;
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].bit == bit) {
            found->items[i] = found->items[--found->count];
            return;
        }
    }
    for (size_t i = 0; i < instruction->transfer_count && found->count < MOST_INGREDIENTS; i++) {
        const Transfer *read = &instruction->transfers[i];
        if (!read->is_write && transfer_covers(read, bit)) {
            found->items[found->count++] = (Ingredient){bit, transfer_bit(read, bit), read->clock,
                                                        NULL, instruction->executed->pc};
            return;
        }
    }
}

static void note(const Executed **first, const Instruction *instruction)
{
    *first = *first ? *first : instruction->executed;
}

static void want(Trail *trail, const Instruction *instruction, const Operand *operand, unsigned bit)
{
    if (operand->kind == OPERAND_REGISTER) {
        trail->wanted[operand->number] ^= 1U << bit;
    } else if (operand->kind == OPERAND_MEMORY) {
        uint32_t address =
            lowest_address(operand->transfers, instruction->bits > 16 ? 2 : 1, false);
        want_memory(trail, instruction, 8 * address + instruction->bits - 1 - bit);
    } else {
        note(&trail->found.constant, instruction);
    }
}

// ---- One bit of a result. A shift's bit number `bits` is the X flag.

static void follow_shift(Trail *trail, const Instruction *shift, unsigned bit)
{
    bool doubles = is(shift, " add addx "), left = doubles || strchr(shift->name + 2, 'l');
    int bits = (int)shift->bits,
        count = doubles || !shift->source.kind ? 1 : shift->source.value % 64;
    int from = (int)bit + (left ? -count : count);
    if (is(shift, " roxl roxr addx ")) {
        from = (from + 64 * (bits + 1)) % (bits + 1);
    } else if (is(shift, " rol ror ")) {
        from = (from + 64) % bits;
    } else if ((int)bit == bits && count > 0) {
        from = left ? from : count - 1;
    }
    if (is(shift, " asr ") && count > 0)
        from = MIN(from, bits - 1);
    if (from >= 0 && from < bits)
        want(trail, shift, &shift->destination, (unsigned)from);
    else if (from == bits && (count == 0 || is(shift, " roxl roxr addx ")))
        trail->wanted[X_FLAG] ^= 1;
    else
        note(&trail->found.constant, shift);
}

// An operand that alone decides the result is followed alone. Where both zeros of an AND would, the
// source is taken for the mask.
static void follow_logic(Trail *trail, const Instruction *logic, unsigned bit)
{
    unsigned source = logic->source.value >> bit & 1, old = logic->destination.value >> bit & 1;
    bool is_and = is(logic, " and andi "), both = source == old || is(logic, " eor eori ");
    if (both || source != is_and)
        want(trail, logic, &logic->source, bit);
    if ((both || old != is_and) && !(is_and && !source))
        want(trail, logic, &logic->destination, bit);
}

static bool is_shift(const Instruction *instruction)
{
    const Operand *source = &instruction->source, *destination = &instruction->destination;
    if (is(instruction, " add addx "))
        return source->kind == OPERAND_REGISTER && destination->kind == OPERAND_REGISTER &&
               source->number == destination->number;
    return is(instruction, " lsl lsr asl asr rol ror roxl roxr ");
}

// A sum without carries is an OR.
static bool is_logic(const Instruction *instruction)
{
    uint32_t shared = instruction->source.value & instruction->destination.value;
    return is(instruction, " and andi or ori eor eori ") ||
           (is(instruction, " add ") && !(shared << (32 - instruction->bits)));
}

static void follow(Trail *trail, const Instruction *instruction, unsigned bit)
{
    const Operand *destination = &instruction->destination;
    bool is_own_bit = bit == instruction->source.value % instruction->bits;
    if (is(instruction, " move movea moveq clr "))
        want(trail, instruction, &instruction->source, MIN(bit, instruction->bits - 1));
    else if (is(instruction, " not ") || (is(instruction, " bset bclr bchg ") && !is_own_bit))
        want(trail, instruction, destination, bit);
    else if (is(instruction, " swap "))
        want(trail, instruction, destination, bit ^ 16);
    else if (is(instruction, " ext "))
        want(trail, instruction, destination, MIN(bit, instruction->bits / 2 - 1));
    else if (is_shift(instruction))
        follow_shift(trail, instruction, bit);
    else if (is_logic(instruction) && bit < instruction->bits)
        follow_logic(trail, instruction, bit);
    else
        note(&trail->found.computer, instruction);
}

// ---- MOVEM and MOVEP

// Where a register's bit lies in the memory that the instruction moves, or UINT32_MAX.
static BitAddress place_in_block(const Instruction *move, bool stores, unsigned number,
                                 unsigned bit)
{
    BitAddress start = 8 * lowest_address(move->transfers, move->transfer_count, stores);
    unsigned opcode = load_be16(move->executed->bytes), from_left = move->bits - 1 - bit;
    if (is(move, " movep "))
        return number == (opcode >> 9 & 7) && bit < move->bits
                   ? start + from_left + from_left / 8 * 8
                   : UINT32_MAX;
    unsigned mask = load_be16(move->executed->bytes + 2), before = 0;
    bool reversed = (opcode >> 3 & 7) == PREDECREMENT;
    for (unsigned i = 0; i < number; i++)
        before += mask >> (reversed ? 15 - i : i) & 1;
    if (!(mask >> (reversed ? 15 - number : number) & 1))
        return UINT32_MAX;
    return start + before * move->bits + (bit < move->bits ? from_left : 0);
}

static void follow_block_store(Trail *trail, const Instruction *move, BitAddress wanted)
{
    for (unsigned number = 0; number < X_FLAG; number++)
        for (unsigned bit = 0; bit < move->bits; bit++)
            if (place_in_block(move, true, number, bit) == wanted)
                trail->wanted[number] ^= 1U << bit;
}

static void follow_block_load(Trail *trail, const Instruction *move)
{
    for (unsigned i = 0; i < 32 * X_FLAG; i++) {
        unsigned number = i / 32, bit = i % 32;
        BitAddress place = trail->wanted[number] >> bit & 1
                               ? place_in_block(move, false, number, bit)
                               : UINT32_MAX;
        if (place != UINT32_MAX) {
            trail->wanted[number] ^= 1U << bit;
            want_memory(trail, move, place);
        }
    }
}

// ---- The walk

static void follow_registers(Trail *trail, const Instruction *instruction)
{
    const Operand *destination = &instruction->destination;
    bool sets_x = is(instruction, " add addi addq addx sub subi subq subx neg negx lsl lsr asl asr "
                                  "roxl roxr ") &&
                  !(destination->kind == OPERAND_REGISTER && destination->number >= 8);
    bool wants_x = sets_x && trail->wanted[X_FLAG];
    uint32_t bits = 0;
    if (destination->kind == OPERAND_REGISTER && !is(instruction, " cmp cmpa cmpi tst btst chk ")) {
        bool is_whole = destination->number >= 8 || is(instruction, " mulu muls divu divs ");
        bits = trail->wanted[destination->number] &
               (is_whole ? UINT32_MAX : UINT32_MAX >> (32 - instruction->bits));
        trail->wanted[destination->number] ^= bits;
    }
    trail->wanted[X_FLAG] ^= wants_x;
    for (unsigned bit = 0; bit < 32; bit++)
        if (bits >> bit & 1)
            follow(trail, instruction, bit);
    if (wants_x)
        follow(trail, instruction, instruction->bits);
}

static void step_back(Trail *trail, const Instruction *instruction)
{
    const uint32_t *before = instruction->executed[0].registers;
    const uint32_t *after = instruction->executed[1].registers;
    if (is(instruction, " exg ")) {
        uint32_t bits = trail->wanted[instruction->source.number];
        trail->wanted[instruction->source.number] = trail->wanted[instruction->destination.number];
        trail->wanted[instruction->destination.number] = bits;
        return;
    }
    if (is(instruction, " movem movep ")) {
        if (instruction->transfer_count > 0 && !instruction->transfers[0].is_write)
            follow_block_load(trail, instruction);
        return;
    }
    // A counter or a pointer that moves as a side effect.
    for (unsigned i = 0; i < X_FLAG; i++) {
        bool is_result = instruction->destination.kind == OPERAND_REGISTER &&
                         instruction->destination.number == i;
        if (!is_result && trail->wanted[i] && before[i] != after[i]) {
            trail->wanted[i] = 0;
            note(&trail->found.computer, instruction);
        }
    }
    follow_registers(trail, instruction);
}

static bool wants_more(const Trail *trail)
{
    uint32_t any = 0;
    for (unsigned i = 0; i <= X_FLAG; i++)
        any |= trail->wanted[i];
    return any;
}

Ingredients cpu_sources(const Transcript *transcript, const Write *write, BitAddress bit)
{
    const Executed *executed = &transcript->instructions.items[write->maker];
    Trail trail = {0};
    if (executed->is_exception)
        return trail.found;
    Instruction store = read_instruction(transcript, executed);
    BitAddress start = 8 * lowest_address(store.transfers, store.transfer_count, true);
    if (is(&store, " movem movep "))
        follow_block_store(&trail, &store, bit);
    else if (bit - start < store.bits)
        follow(&trail, &store, store.bits - 1 - (bit - start));

    // An interrupt leaves the registers as it found them, so its handler is passed over.
    int handlers = 0;
    for (size_t left = MIN(write->maker, LONGEST_WALK); left > 0 && wants_more(&trail); left--) {
        if ((--executed)->is_exception) {
            handlers = MAX(handlers - 1, 0);
        } else if ((handlers += load_be16(executed->bytes) == OPCODE_RTE) == 0) {
            Instruction instruction = read_instruction(transcript, executed);
            step_back(&trail, &instruction);
        }
    }
    return trail.found;
}
