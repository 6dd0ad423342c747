#include "debug/control/expression.h"

#include "core/base/register_table.h"
#include "debug/inspect/peek.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 255, DEEPEST_NESTING = 100 };

// ---- Names

static const char *const cpu_register_names[CPU_REGISTER_COUNT] = {
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0",  "a1",
    "a2", "a3", "a4", "a5", "a6", "a7", "sr", "pc", "usp", "ssp"};

static const char *const state_names[] = {"vpos", "hpos", "frame", "clock", "coppc"};

static int index_of(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(names[i], name) == 0)
            return (int)i;
    return -1;
}

int cpu_register_named(const char *name)
{
    return strcasecmp(name, "sp") == 0 ? A7
                                       : index_of(cpu_register_names, CPU_REGISTER_COUNT, name);
}

uint32_t cpu_register_value(const ocs_machine *machine, unsigned number)
{
    switch (number) {
    case REGISTER_SR: return m68k_sr(&machine->cpu);
    case REGISTER_PC: return peek_pc(machine);
    case REGISTER_USP:
    case REGISTER_SSP: return peek_stack_pointer(machine, number == REGISTER_SSP);
    default: return machine->cpu.r[number];
    }
}

static uint32_t state_value(const ocs_machine *machine, unsigned index)
{
    BeamPlace beam = peek_beam(machine);
    const int64_t values[COUNT_OF(state_names)] = {beam.vpos, beam.hpos, beam.frame,
                                                   machine->agnus.clock, peek_copper_pc(machine)};
    return (uint32_t)values[index];
}

static bool look_up_in_machine(ocs_machine *machine, const char *name, uint32_t *value)
{
    int found;
    if ((found = cpu_register_named(name)) >= 0)
        *value = cpu_register_value(machine, found);
    else if ((found = index_of(state_names, COUNT_OF(state_names), name)) >= 0)
        *value = state_value(machine, found);
    else if ((found = custom_register_named(name)) >= 0)
        *value = peek_custom(machine, found);
    else if ((found = custom_pointer_named(name)) >= 0)
        *value = peek_custom_long(machine, found);
    return found >= 0;
}

// In lower case, the machine's names win. In any other, a program's `Frame` or `Clock` does.
static bool look_up(Scope scope, const char *name, uint32_t *value)
{
    bool has_capital = false;
    for (const char *letter = name; *letter; letter++)
        has_capital |= isupper((unsigned char)*letter) != 0;
    if (has_capital && symbols_find(scope.symbols, name, value))
        return true;
    return look_up_in_machine(scope.machine, name, value) ||
           symbols_find(scope.symbols, name, value);
}

static void list_register(const char *name, NameVisitor *visit, void *context)
{
    char lower[16] = "";
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower(name[i]);
    visit(context, lower);
    lower[length - 1] = '\0';
    if (name[length - 1] == 'H' && custom_pointer_named(lower) >= 0)
        visit(context, lower);
}

void expression_list_names(Scope scope, NameVisitor *visit, void *context)
{
    for (size_t i = 0; i < CPU_REGISTER_COUNT; i++)
        visit(context, cpu_register_names[i]);
    for (size_t i = 0; i < COUNT_OF(state_names); i++)
        visit(context, state_names[i]);
    for (size_t i = 0; i < REGISTER_COUNT; i++)
        if (register_table[i].name)
            list_register(register_table[i].name, visit, context);
    symbols_list(scope.symbols, visit, context);
}

// ---- Operands

// After the first failure it reads nothing more, and values mean nothing.
typedef struct {
    Scope scope;
    const char *next;
    Radix radix;
    int nesting;
    bool only_checking, failed;
    Error *error;
} Parser;

#define COMPLAIN(parser, ...)                                                                      \
    ((parser)->failed ? (void)0 : error_set((parser)->error, __VA_ARGS__),                         \
     (parser)->failed = true, (parser)->next = "", 0U)

static uint32_t parse_binary(Parser *parser, int least_precedence);

static bool looks_at(Parser *parser, const char *token)
{
    parser->next += strspn(parser->next, " \t");
    return strncmp(parser->next, token, strlen(token)) == 0;
}

static bool accept(Parser *parser, const char *token)
{
    bool found = looks_at(parser, token);
    parser->next += found ? strlen(token) : 0;
    return found;
}

static size_t word_length(const char *text, const char *also)
{
    size_t length = 0;
    while (text[length] && (isalnum((unsigned char)text[length]) || strchr(also, text[length])))
        length++;
    return length;
}

static uint32_t parse_digits(Parser *parser, int radix)
{
    const char *start = parser->next;
    int length = (int)word_length(start, "_");
    char *end;
    errno = 0;
    unsigned long long number = strtoull(start, &end, radix);
    if (length == 0)
        return COMPLAIN(parser, "digits are missing");
    if (end != start + length)
        return COMPLAIN(parser, "'%.*s' is not a %s number", length, start,
                        radix == 2 ? "binary" : (radix == DECIMAL ? "decimal" : "hexadecimal"));
    if (errno || number > UINT32_MAX)
        return COMPLAIN(parser, "'%.*s' does not fit in 32 bits", length, start);
    parser->next = end;
    return (uint32_t)number;
}

// The size that ".b", ".w" or ".l" gives, or 0.
static unsigned suffix_size(const char *text)
{
    if (text[0] != '.' || word_length(text + 1, "_") != 1)
        return 0;
    const char *sizes = "bw.l", *found = strchr(sizes, tolower((unsigned char)text[1]));
    return found ? (unsigned)(found - sizes) + 1 : 0;
}

static unsigned accept_suffix(Parser *parser)
{
    unsigned size = suffix_size(parser->next);
    parser->next += size ? 2 : 0;
    return size ? size : 4;
}

static uint32_t parse_enclosed(Parser *parser, const char *closer)
{
    uint32_t value = parse_binary(parser, 0);
    return accept(parser, closer) ? value : COMPLAIN(parser, "a '%s' is missing", closer);
}

static uint32_t parse_source_line(Parser *parser, const char *source)
{
    uint32_t line = parse_digits(parser, DECIMAL), address;
    if (symbols_find_line(parser->scope.symbols, source, line, &address))
        return address;
    return COMPLAIN(parser, "no code is known for line %u of %s", line, source);
}

static uint32_t parse_name(Parser *parser)
{
    const char *start = parser->next;
    size_t length = word_length(start, "_.@$");
    char name[LONGEST_WORD + 1];
    uint32_t value;
    snprintf(name, sizeof name, "%.*s", (int)MIN(length, LONGEST_WORD), start);
    parser->next += length;
    if (accept(parser, ":"))
        return parse_source_line(parser, name);
    if (look_up(parser->scope, name, &value))
        return value;
    if (length > 2 && length <= LONGEST_WORD && suffix_size(name + length - 2))
        name[length -= 2] = '\0';
    parser->next = start + length;
    if (look_up(parser->scope, name, &value))
        return value;
    if (parser->radix != HEXADECIMAL || strspn(name, "0123456789abcdefABCDEF") != length)
        return COMPLAIN(parser, "no register or symbol is called '%s'", name);
    parser->next = start;
    return parse_digits(parser, HEXADECIMAL);
}

static uint32_t parse_primary(Parser *parser)
{
    static const char *const readers[] = {"rb(", "rw(", "rl("};
    ocs_machine *machine = parser->scope.machine;
    for (unsigned i = 0; i < COUNT_OF(readers); i++)
        if (accept(parser, readers[i]))
            return peek_memory(machine, parse_enclosed(parser, ")"), 1U << i);
    if (accept(parser, "[")) {
        uint32_t address = parse_enclosed(parser, "]");
        return peek_memory(machine, address, accept_suffix(parser));
    }
    if (accept(parser, "("))
        return parse_enclosed(parser, ")");
    if (accept(parser, "$") || accept(parser, "0x"))
        return parse_digits(parser, HEXADECIMAL);
    if (accept(parser, "!"))
        return parse_digits(parser, DECIMAL);
    if (accept(parser, "%"))
        return parse_digits(parser, 2);
    if (isdigit((unsigned char)*parser->next))
        return parse_digits(parser, (int)parser->radix);
    if (word_length(parser->next, "_.@") > 0)
        return parse_name(parser);
    if (*parser->next)
        return COMPLAIN(parser, "expected a value at '%.20s'", parser->next);
    return COMPLAIN(parser, "a value is missing at the end");
}

static uint32_t parse_unary(Parser *parser)
{
    uint32_t value;
    if (++parser->nesting > DEEPEST_NESTING) {
        value = COMPLAIN(parser, "the expression is nested too deeply");
    } else if (accept(parser, "-")) {
        value = -parse_unary(parser);
    } else if (accept(parser, "~")) {
        value = ~parse_unary(parser);
    } else if (looks_at(parser, "!") && !isdigit((unsigned char)parser->next[1])) {
        parser->next++;
        value = !parse_unary(parser);
    } else {
        value = parse_primary(parser);
        value &= UINT32_MAX >> (32 - 8 * accept_suffix(parser));
    }
    parser->nesting--;
    return value;
}

// ---- Operators

// clang-format off
typedef enum {
    EITHER, BOTH, EQUAL, UNEQUAL, AT_MOST, AT_LEAST, SHIFT_LEFT, SHIFT_RIGHT, OR, XOR, AND, LESS,
    GREATER, PLUS, MINUS, TIMES, DIVIDE, REMAINDER, OPERATOR_COUNT,
} Operator;

// The longer tokens come first. Unlike in C, `a & 1 == 1` compares last.
static const struct {
    const char *token;
    int precedence;
} operators[OPERATOR_COUNT] = {
    {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 3}, {">=", 3}, {"<<", 7}, {">>", 7},
    {"|", 4}, {"^", 5}, {"&", 6}, {"<", 3}, {">", 3}, {"+", 8}, {"-", 8}, {"*", 9}, {"/", 9},
    {"%", 9},
};
// clang-format on

static uint32_t apply(Parser *parser, Operator operation, uint32_t left, uint32_t right)
{
    switch (operation) {
    case EITHER: return left || right;
    case BOTH: return left && right;
    case EQUAL: return left == right;
    case UNEQUAL: return left != right;
    case AT_MOST: return left <= right;
    case AT_LEAST: return left >= right;
    case SHIFT_LEFT: return right < 32 ? left << right : 0;
    case SHIFT_RIGHT: return right < 32 ? left >> right : 0;
    case OR: return left | right;
    case XOR: return left ^ right;
    case AND: return left & right;
    case LESS: return left < right;
    case GREATER: return left > right;
    case PLUS: return left + right;
    case MINUS: return left - right;
    case TIMES: return left * right;
    default: break;
    }
    if (right == 0)
        return parser->only_checking ? 0 : COMPLAIN(parser, "division by zero");
    return operation == DIVIDE ? left / right : left % right;
}

static Operator next_operator(Parser *parser)
{
    Operator operation = EITHER;
    while (operation < OPERATOR_COUNT && !looks_at(parser, operators[operation].token))
        operation++;
    return operation;
}

static uint32_t parse_binary(Parser *parser, int least_precedence)
{
    uint32_t value = parse_unary(parser);
    for (Operator operation; (operation = next_operator(parser)) < OPERATOR_COUNT &&
                             operators[operation].precedence >= least_precedence;) {
        accept(parser, operators[operation].token);
        bool was_checking = parser->only_checking;
        parser->only_checking |= (operation == EITHER && value) || (operation == BOTH && !value);
        uint32_t right = parse_binary(parser, operators[operation].precedence + 1);
        parser->only_checking = was_checking;
        value = apply(parser, operation, value, right);
    }
    return value;
}

static bool parse_whole(Parser *parser, uint32_t *value)
{
    *value = parse_binary(parser, 0);
    if (*parser->next)
        *value = COMPLAIN(parser, "expected an operator at '%.20s'", parser->next);
    return !parser->failed;
}

bool expression_evaluate(Scope scope, const char *text, Radix radix, uint32_t *value, Error *error)
{
    Parser parser = {.scope = scope, .next = text, .radix = radix, .error = error};
    return parse_whole(&parser, value);
}

bool expression_check(Scope scope, const char *text, Error *error)
{
    Parser parser = {
        .scope = scope, .next = text, .radix = HEXADECIMAL, .only_checking = true, .error = error};
    uint32_t value;
    return parse_whole(&parser, &value);
}
