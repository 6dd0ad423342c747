#include "debug/control/expression.h"

#include "debug/inspect/peek.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 255, DEEPEST_NESTING = 100 };

// After the first failure it reads nothing more, and values mean nothing.
typedef struct {
    Scope scope;
    const char *text, *next;
    Radix radix, address_radix; // the second is for what is between [ and ]
    bool reads_variables;       // or else takes their addresses
    bool only_checking;
    AddressList *places; // for all that a lone name or line means, or NULL
    Error *error;

    int nesting;
    bool failed;
    bool is_waiting; // it failed since a part is not in memory
    bool has_read_variable, has_places;
    Meaning lone_label; // if the text is nothing else
} Parser;

#define COMPLAIN(parser, ...)                                                                      \
    ((parser)->failed ? (void)0 : error_set((parser)->error, __VA_ARGS__),                         \
     (parser)->failed = true, (parser)->next = "", plain(0))

static Value parse_binary(Parser *parser, int least_precedence);

static Value plain(uint32_t number)
{
    return value_of_number(number, false);
}

// While checking, a variable may be another one than where the expression will be evaluated.
static void pass_on(Parser *parser, bool done, const Error *error)
{
    if (!done && !parser->only_checking)
        (void)COMPLAIN(parser, "%s", error->text);
}

static uint32_t number_of(Parser *parser, const Value *value)
{
    if (!parser->reads_variables && value->home == HOME_MEMORY)
        return value->address;
    uint32_t number = 0;
    Error error;
    pass_on(parser, value_number(parser->scope, value, &number, &error), &error);
    return number;
}

// ---- Words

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

static Value parse_digits(Parser *parser, int radix)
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
    return plain((uint32_t)number);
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

static Value parse_enclosed(Parser *parser, const char *closer)
{
    Value value = parse_binary(parser, 0);
    return accept(parser, closer) ? value : COMPLAIN(parser, "a '%s' is missing", closer);
}

// An address or an index, which is read in its own way whatever is around it.
static uint32_t parse_inner(Parser *parser, const char *closer, bool is_index)
{
    Parser outer = *parser;
    parser->reads_variables = is_index;
    parser->radix = is_index ? DECIMAL : parser->address_radix;
    Value value = parse_enclosed(parser, closer);
    uint32_t number = number_of(parser, &value);
    parser->reads_variables = outer.reads_variables;
    parser->radix = outer.radix;
    parser->has_read_variable = outer.has_read_variable;
    return number;
}

// ---- Names and lines

static bool is_alone(const Parser *parser, const char *start, const char *end)
{
    return start == parser->text + strspn(parser->text, " \t") && !end[strspn(end, " \t")];
}

static Value wait_for(Parser *parser, const char *start, const char *end)
{
    parser->is_waiting |= !parser->failed && !parser->only_checking;
    return parser->only_checking ? plain(0)
                                 : COMPLAIN(parser, "'%.*s' is in a part that is not in memory now",
                                            (int)(end - start), start);
}

// Gives the first of the addresses, and frees them.
static Value take_places(Parser *parser, AddressList places, const char *start, const char *end)
{
    if (parser->places && is_alone(parser, start, end)) {
        parser->has_places = true;
        for (size_t i = 0; i < places.count; i++)
            address_list_add(parser->places, places.items[i]);
    }
    Value first = places.count ? plain(places.items[0]) : wait_for(parser, start, end);
    free(places.items);
    return first;
}

// FILE:LINE. A name that looks like a sum is a file's only if there is such a source.
static bool parse_source_line(Parser *parser, Value *value)
{
    const char *start = parser->next, *name = start + (*start == '"'), *colon = name;
    const char *end = name + strcspn(name, name > start ? "\"" : "()[]*&|<>=!,^%\"");
    while (colon < end && !(colon[0] == ':' && isdigit((unsigned char)colon[1])))
        colon++;
    size_t length = colon - name;
    colon += name > start && *colon == '"';
    if (*colon != ':' || length > 4 * (size_t)LONGEST_WORD)
        return false;
    char source[4 * LONGEST_WORD + 1];
    snprintf(source, sizeof source, "%.*s", (int)length, name);
    if (name == start && word_length(name, "_.@$/\\:") < length &&
        !symbols_source_named(parser->scope.symbols, source))
        return false;
    parser->next = colon + 1;
    Value digits = parse_digits(parser, DECIMAL);
    uint32_t line = number_of(parser, &digits);
    AddressList places = {0};
    if (symbols_line_addresses(parser->scope.symbols, source, line, &places))
        *value = take_places(parser, places, start, parser->next);
    else
        *value = COMPLAIN(parser, "no code is known for line %u of %s", line, source);
    return true;
}

typedef struct {
    NameQuery query;
    const char *start, *end; // in the text
    bool is_the_programs;    // whatever the machine has of that name
} Name;

static bool look_up_label(Parser *parser, const Name *name, Value *value)
{
    const Symbols *symbols = parser->scope.symbols;
    Meaning meaning = symbols_look_up(symbols, name->query);
    bool alone = is_alone(parser, name->start, name->end);
    if (alone)
        parser->lone_label = meaning;
    AddressList places = {0};
    if ((meaning.kind == NAME_UNKNOWN ||
         (alone && parser->places && meaning.kind != NAME_EQUATE)) &&
        symbols_name_addresses(symbols, name->query, &places))
        *value = take_places(parser, places, name->start, name->end);
    else if (meaning.kind == NAME_NOT_IN_MEMORY && (!meaning.value || parser->places))
        *value = wait_for(parser, name->start, name->end);
    else if (meaning.kind != NAME_UNKNOWN)
        *value = plain(meaning.value);
    else
        return false;
    return true;
}

static bool look_up_in_program(Parser *parser, const Name *name, Value *value)
{
    if (value_of_global(parser->scope, name->query.file, name->query.name, value)) {
        parser->has_read_variable |= parser->reads_variables;
        return true;
    }
    return look_up_label(parser, name, value) ||
           value_of_constant(parser->scope, name->query.name, value);
}

// An outer frame has its own registers, as far as they are known.
static Value cpu_register(Parser *parser, const char *name, unsigned number)
{
    const FrameState *frame = parser->scope.frame;
    if (!frame || (number >= FRAME_REGISTERS && number != REGISTER_PC))
        return plain(cpu_register_value(parser->scope.machine, number));
    if (number == REGISTER_PC)
        return plain(frame->pc);
    return frame->known >> number & 1 ? plain(frame->registers[number])
                                      : COMPLAIN(parser, "%s is not known in this frame", name);
}

// In lower case, the machine's names win. In any other, a program's `Frame` or `Clock` does, and so
// does the equate in `bltcon0(a6)`.
static bool look_up(Parser *parser, const Name *name, Value *value)
{
    const char *text = name->query.name;
    if (name->is_the_programs)
        return look_up_in_program(parser, name, value);
    int cpu_number = cpu_register_named(text);
    bool program_first = *name->end == '(';
    for (const char *letter = text; *letter; letter++)
        program_first |= isupper((unsigned char)*letter) != 0;
    if ((cpu_number < 0 || program_first) && value_of_local(parser->scope, text, value)) {
        parser->has_read_variable |= parser->reads_variables;
        return true;
    }
    if (program_first && look_up_in_program(parser, name, value))
        return true;
    uint32_t number;
    if (!machine_name_value(parser->scope.machine, text, &number))
        return !program_first && look_up_in_program(parser, name, value);
    *value = cpu_number >= 0 ? cpu_register(parser, text, cpu_number) : plain(number);
    return true;
}

static size_t before_last_dot(const char *word, size_t length)
{
    while (length > 0 && word[--length] != '.')
        continue;
    return length;
}

// Dots may be part of a label, or come before a member or a size, so the longest name counts.
static Value parse_name(Parser *parser)
{
    char file[LONGEST_WORD + 1], word[LONGEST_WORD + 1];
    FrameState frame = frame_of(parser->scope);
    Name name = {.query = {.name = word, .pc = frame_code(&frame)}, .start = parser->next};
    size_t length = word_length(parser->next, "_.-");
    if (parser->next[length] == ':') {
        snprintf(file, sizeof file, "%.*s", (int)MIN(length, LONGEST_WORD), parser->next);
        name.query.file = length ? file : NULL;
        name.is_the_programs = true;
        parser->next += length + 1 + (parser->next[length + 1] == ':');
    }
    const char *start = parser->next;
    size_t whole = MIN(word_length(start, "_.@$"), LONGEST_WORD);
    if (whole == 0)
        return COMPLAIN(parser, "a name is missing after ':'");
    for (length = whole; length > 0; length = before_last_dot(start, length)) {
        snprintf(word, sizeof word, "%.*s", (int)length, start);
        parser->next = name.end = start + length;
        Value value;
        bool is_sized = length == whole || suffix_size(name.end);
        if (look_up(parser, &name, &value) && (is_sized || value.file || parser->only_checking))
            return value;
        if (parser->only_checking && values_have_name(parser->scope.symbols, word))
            return plain(0);
    }
    length = whole > 2 && suffix_size(start + whole - 2) ? whole - 2 : whole;
    parser->next = start;
    if (parser->radix == HEXADECIMAL && length > 0 &&
        strspn(start, "0123456789abcdefABCDEF") >= length)
        return parse_digits(parser, HEXADECIMAL);
    snprintf(word, sizeof word, "%.*s", (int)MIN(length, strcspn(start + 1, ".") + 1), start);
    if (values_have_name(parser->scope.symbols, word))
        return COMPLAIN(parser, "the variable '%s' is not in scope here", word);
    return COMPLAIN(parser, "no register or symbol is called '%.*s'", (int)length, start);
}

// ---- Operands

static Value parse_primary(Parser *parser)
{
    static const char *const readers[] = {"rb(", "rw(", "rl("};
    ocs_machine *machine = parser->scope.machine;
    for (unsigned i = 0; i < COUNT_OF(readers); i++)
        if (accept(parser, readers[i]))
            return plain(peek_memory(machine, parse_inner(parser, ")", false), 1U << i));
    if (accept(parser, "[")) {
        uint32_t address = parse_inner(parser, "]", false);
        return plain(peek_memory(machine, address, accept_suffix(parser)));
    }
    if (accept(parser, "("))
        return parse_enclosed(parser, ")");
    Value line;
    if (*parser->next && parse_source_line(parser, &line))
        return line;
    if (accept(parser, "$") || accept(parser, "0x"))
        return parse_digits(parser, HEXADECIMAL);
    if (accept(parser, "!"))
        return parse_digits(parser, DECIMAL);
    if (accept(parser, "%"))
        return parse_digits(parser, 2);
    if (isdigit((unsigned char)*parser->next) && parser->next[word_length(parser->next, "")] != '$')
        return parse_digits(parser, (int)parser->radix);
    if (word_length(parser->next, "_.@:") > 0)
        return parse_name(parser);
    if (*parser->next)
        return COMPLAIN(parser, "expected a value at '%.20s'", parser->next);
    return COMPLAIN(parser, "a value is missing at the end");
}

// A member called b, w or l comes before the size.
static Value parse_member(Parser *parser, const Value *whole, bool after_dot)
{
    unsigned size = after_dot ? suffix_size(parser->next - 1) : 0;
    size_t length = word_length(parser->next, "_");
    char name[LONGEST_WORD + 1];
    snprintf(name, sizeof name, "%.*s", (int)MIN(length, LONGEST_WORD), parser->next);
    parser->next += length;
    Value member = plain(0);
    Error error;
    if (length == 0)
        return COMPLAIN(parser, "a member's name is missing");
    bool found = value_member(parser->scope, whole, name, &member, &error);
    if (!found && size)
        return plain(number_of(parser, whole) & UINT32_MAX >> (32 - 8 * size));
    pass_on(parser, found, &error);
    return member;
}

// A plain number is taken for the address of a long.
static Value element_of(Parser *parser, const Value *array, uint32_t index)
{
    Value element = plain(0);
    Error error;
    if (array->file || index != 0)
        pass_on(parser, value_element(parser->scope, array, (int32_t)index, &element, &error),
                &error);
    else
        element = plain(peek_memory(parser->scope.machine, number_of(parser, array), 4));
    return element;
}

static Value parse_postfix(Parser *parser)
{
    Value value = parse_primary(parser);
    for (;;) {
        if (*parser->next == '.' && accept(parser, "."))
            value = parse_member(parser, &value, true);
        else if (accept(parser, "->"))
            value = parse_member(parser, &value, false);
        else if (*parser->next == '[' && (value.file || parser->only_checking) &&
                 accept(parser, "["))
            value = element_of(parser, &value, parse_inner(parser, "]", true));
        else
            return value;
    }
}

static Value apply_unary(Parser *parser, char sign, const Value *operand)
{
    if (sign == '*')
        return element_of(parser, operand, 0);
    if (sign == '&') {
        Value pointer = *operand; // a label is an address already
        Error error;
        pass_on(parser, !operand->file || value_address(operand, &pointer, &error), &error);
        return pointer;
    }
    uint32_t number = number_of(parser, operand);
    if (sign == '!')
        return plain(!number);
    return value_of_number(sign == '-' ? -number : ~number,
                           parser->reads_variables && value_is_signed(operand));
}

static Value parse_unary(Parser *parser)
{
    if (++parser->nesting > DEEPEST_NESTING)
        return COMPLAIN(parser, "the expression is nested too deeply");
    looks_at(parser, "");
    char sign = *parser->next;
    bool is_unary =
        sign && strchr("-~*&!", sign) && !(sign == '!' && isdigit((unsigned char)parser->next[1]));
    parser->next += is_unary;
    Value value = is_unary ? parse_unary(parser) : parse_postfix(parser);
    parser->nesting--;
    return is_unary ? apply_unary(parser, sign, &value) : value;
}

// ---- Operators

// clang-format off
typedef enum {
    EITHER, BOTH, EQUAL, UNEQUAL, AT_MOST, AT_LEAST, SHIFT_LEFT, SHIFT_RIGHT, OR, XOR, AND, LESS,
    GREATER, PLUS, MINUS, TIMES, DIVIDE, REMAINDER, DISPLACE, OPERATOR_COUNT,
} Operator;

// The longer tokens come first. Unlike in C, `a & 1 == 1` compares last.
static const struct {
    const char *token;
    int precedence;
} operators[OPERATOR_COUNT] = {
    {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 3}, {">=", 3}, {"<<", 7}, {">>", 7},
    {"|", 4}, {"^", 5}, {"&", 6}, {"<", 3}, {">", 3}, {"+", 8}, {"-", 8}, {"*", 9}, {"/", 9},
    {"%", 9}, {"(", 8},
};
// clang-format on

// The operands have been extended by their signs, if they have any.
static int64_t calculate(Parser *parser, Operator operation, int64_t left, int64_t right)
{
    switch (operation) {
    case EITHER: return left || right;
    case BOTH: return left && right;
    case EQUAL: return left == right;
    case UNEQUAL: return left != right;
    case AT_MOST: return left <= right;
    case AT_LEAST: return left >= right;
    case SHIFT_LEFT: return (uint32_t)right < 32 ? (uint32_t)left << right : 0;
    case SHIFT_RIGHT: return left >> MIN((uint32_t)right, 32);
    case OR: return left | right;
    case XOR: return left ^ right;
    case AND: return left & right;
    case LESS: return left < right;
    case GREATER: return left > right;
    case DISPLACE:
    case PLUS: return left + right;
    case MINUS: return left - right;
    case TIMES: return (uint32_t)((uint32_t)left * (uint32_t)right);
    default: break;
    }
    if (right == 0) {
        pass_on(parser, false, &(Error){"division by zero"});
        return 0;
    }
    return operation == DIVIDE ? left / right : left % right;
}

static Value move_pointer(Parser *parser, Operator operation, const Value *pointer, const Value *by)
{
    uint32_t count = number_of(parser, by);
    if (value_is_pointer(by)) {
        int32_t size = (int32_t)MAX(element_of(parser, pointer, 0).size & INT32_MAX, 1);
        return value_of_number((int32_t)(number_of(parser, pointer) - count) / size, true);
    }
    Value element = element_of(parser, pointer, operation == MINUS ? -count : count);
    return apply_unary(parser, '&', &element);
}

// The machine's values and bare numbers have no sign, but go along with one of C's that has.
static Value apply(Parser *parser, Operator operation, const Value *left, const Value *right)
{
    bool as_c = parser->reads_variables;
    if (as_c && value_is_pointer(left) &&
        (operation == MINUS || (operation == PLUS && !value_is_pointer(right))))
        return move_pointer(parser, operation, left, right);
    if (as_c && value_is_pointer(right) && !value_is_pointer(left) && operation == PLUS)
        return move_pointer(parser, operation, right, left);
    bool is_signed = as_c && (value_is_signed(left) || value_is_signed(right)) &&
                     (value_is_signed(left) || !left->file) &&
                     (value_is_signed(right) || !right->file);
    int64_t a = number_of(parser, left), b = number_of(parser, right);
    if (is_signed) {
        a = (int32_t)a;
        b = (int32_t)b;
    }
    return value_of_number((uint32_t)calculate(parser, operation, a, b), is_signed);
}

static Value parse_register(Parser *parser, int least)
{
    looks_at(parser, "");
    char name[4];
    size_t length = word_length(parser->next, "");
    snprintf(name, sizeof name, "%.*s", (int)MIN(length, 3), parser->next);
    int number = cpu_register_named(name);
    if (length != 2 || number < least || number >= REGISTER_SR + 2 || number == REGISTER_SR)
        return COMPLAIN(parser, "expected %s register at '%.20s'", least ? "an address" : "a",
                        parser->next);
    parser->next += length;
    return number == REGISTER_PC ? plain(0) : cpu_register(parser, name, number);
}

// What follows the displacement in `x(a5)`, `x(a0,d1.w)` and `x(pc)`.
static Value parse_base(Parser *parser)
{
    Value base = parse_register(parser, 8);
    uint32_t sum = number_of(parser, &base);
    if (accept(parser, ",")) {
        Value index = parse_register(parser, 0);
        bool is_long = suffix_size(parser->next) == 4;
        accept_suffix(parser);
        sum += is_long ? number_of(parser, &index) : (uint32_t)(int16_t)number_of(parser, &index);
    }
    return accept(parser, ")") ? plain(sum) : COMPLAIN(parser, "a ')' is missing");
}

static Operator next_operator(Parser *parser)
{
    Operator operation = EITHER;
    while (operation < OPERATOR_COUNT && !looks_at(parser, operators[operation].token))
        operation++;
    return operation;
}

static Value parse_binary(Parser *parser, int least_precedence)
{
    Value value = parse_unary(parser);
    for (Operator operation; (operation = next_operator(parser)) < OPERATOR_COUNT &&
                             operators[operation].precedence >= least_precedence;) {
        accept(parser, operators[operation].token);
        bool was_checking = parser->only_checking;
        if (operation == EITHER || operation == BOTH)
            parser->only_checking |= (number_of(parser, &value) != 0) == (operation == EITHER);
        Value right = operation == DISPLACE
                          ? parse_base(parser)
                          : parse_binary(parser, operators[operation].precedence + 1);
        value = apply(parser, operation, &value, &right);
        parser->only_checking = was_checking;
    }
    return value;
}

// ---- Whole expressions

static Parser parser_of(Scope scope, const char *text, Radix radix, Error *error)
{
    return (Parser){.scope = scope,
                    .text = text,
                    .next = text,
                    .radix = radix,
                    .address_radix = radix,
                    .error = error};
}

static Value parse_whole(Parser *parser)
{
    Value value = parse_binary(parser, 0);
    return *parser->next ? COMPLAIN(parser, "expected an operator at '%.20s'", parser->next)
                         : value;
}

bool expression_evaluate(Scope scope, const char *text, Radix radix, uint32_t *value, Error *error)
{
    Parser parser = parser_of(scope, text, radix, error);
    Value whole = parse_whole(&parser);
    *value = number_of(&parser, &whole);
    return !parser.failed;
}

bool expression_value(Scope scope, const char *text, Radix radix, Value *value, Error *error)
{
    Parser parser = parser_of(scope, text, radix, error);
    parser.reads_variables = true;
    Parser in_decimal = parser;
    *value = parse_whole(&parser);
    if (!parser.has_read_variable || radix == DECIMAL)
        return !parser.failed;
    in_decimal.radix = DECIMAL;
    *value = parse_whole(&in_decimal);
    return !in_decimal.failed;
}

bool expression_number(Scope scope, const char *text, Radix radix, uint32_t *number, Error *error)
{
    Value value;
    return expression_value(scope, text, radix, &value, error) &&
           value_number(scope, &value, number, error);
}

bool expression_check(Scope scope, const char *text, Error *error)
{
    Parser parser = parser_of(scope, text, HEXADECIMAL, error);
    parser.only_checking = parser.reads_variables = true;
    parse_whole(&parser);
    return !parser.failed;
}

bool expression_addresses(Scope scope, const char *text, AddressList *addresses, Error *error)
{
    Parser parser = parser_of(scope, text, HEXADECIMAL, error);
    parser.places = addresses;
    Value whole = parse_whole(&parser);
    uint32_t address = number_of(&parser, &whole);
    if (!parser.failed && !parser.has_places)
        address_list_add(addresses, address & ADDRESS_MASK);
    return !parser.failed || parser.is_waiting;
}

bool expression_label_value(Scope scope, const char *text, Value *value)
{
    Error error;
    Parser parser = parser_of(scope, text, HEXADECIMAL, &error);
    parse_whole(&parser);
    return value_of_label(parser.lone_label, text, value);
}

uint32_t expression_size(Scope scope, const char *text)
{
    Error error;
    Parser parser = parser_of(scope, text, HEXADECIMAL, &error);
    Value whole = parse_whole(&parser);
    if (whole.home == HOME_MEMORY)
        return whole.size;
    return parser.lone_label.unit;
}

void expression_list_names(Scope scope, NameVisitor *visit, void *context)
{
    machine_names_list(visit, context);
    symbols_list(scope.symbols, visit, context);
    ValueList locals = values_local(scope);
    for (size_t i = 0; i < locals.count; i++)
        visit(context, locals.items[i].name);
    free(locals.items);
}
