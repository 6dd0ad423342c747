// mot2gas SOURCE OUTPUT [INCLUDE_FOLDER...]
//
// Respells Motorola syntax, as Devpac and vasm read it, for GNU as. The assembler's own --mri mode
// has no local labels, no "strings" and no chip sections. Each line becomes one line, so messages
// and debug data point at the source. effects/README.md lists what is understood.
#include "cross/tool.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_MACROS = 512, MAX_INCLUDE_DEPTH = 16 };

typedef struct {
    FILE *out;
    char **folders; // ends with NULL
    const char *path;
    int line, depth;
    const char *scope; // the last global label, which owns the local ones
    bool in_macro;
    const char *macros[MAX_MACROS];
    int macro_count;
} Translator;

typedef struct {
    const char *label, *operation;
    char *operands;
    bool exported;
} Statement;

static void translate_file(Translator *t, const char *path);

static _Noreturn void fail(const Translator *t, const char *problem, const char *subject)
{
    tool_fail("%s:%d: %s: %s", t->path, t->line, problem, subject);
}

// ---- Splitting a line

static char *copy(const char *text, size_t length)
{
    return memcpy(tool_allocate(length + 1, 1), text, length);
}

static bool is(const char *word, const char *other)
{
    return strcasecmp(word, other) == 0;
}

// `list` has a space before and after each word.
static bool is_one_of(const char *word, const char *list)
{
    char padded[32];
    snprintf(padded, sizeof padded, " %s ", word);
    return strcasestr(list, padded) != NULL;
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static bool is_name_part(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '\\' || c == '@';
}

static char *skip_blanks(char *text)
{
    return text + strspn(text, " \t");
}

// The first `wanted` outside quotes and brackets, or the end of the text.
static char *find_outside(char *text, char wanted)
{
    char quote = 0;
    for (int depth = 0; *text; text++) {
        if (quote)
            quote = *text == quote ? 0 : quote;
        else if (is_quote(*text))
            quote = *text;
        else if (*text == wanted && depth <= 0)
            break;
        else
            depth += (*text == '(') - (*text == ')');
    }
    return text;
}

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = 0;
    return skip_blanks(text);
}

// Cuts the next operand off a list. NULL when there is none left.
static char *next_operand(char **list)
{
    char *operand = *list;
    if (!*operand)
        return NULL;
    char *end = find_outside(operand, ',');
    *list = *end ? end + 1 : end;
    *end = 0;
    return trim(operand);
}

static Statement parse(char *line)
{
    Statement s = {.label = ""};
    *(line[0] == '*' ? line : find_outside(line, ';')) = 0;
    char *at = trim(line);
    size_t length = strcspn(at, " \t:=");
    if (at == line || at[length] == ':' || *skip_blanks(at + length) == '=') {
        s.label = copy(at, length);
        size_t colons = strspn(at + length, ":");
        s.exported = colons == 2;
        at = skip_blanks(at + length + colons);
    }
    length = *at == '=' ? 1 : strcspn(at, " \t");
    s.operation = copy(at, length);
    s.operands = skip_blanks(at + length);
    return s;
}

// ---- Expressions and operands

static const char *put_name(Translator *t, const char *text)
{
    const char *end = text;
    while (is_name_part(*end))
        end++;
    if (is_one_of(copy(text, end - text),
                  " d0 d1 d2 d3 d4 d5 d6 d7 a0 a1 a2 a3 a4 a5 a6 a7 sp pc sr ccr usp "))
        fputc('%', t->out);
    for (; text < end; text++) {
        if (text[0] == '\\' && isdigit((unsigned char)text[1]))
            fprintf(t->out, "\\p%c\\()", *++text);
        else
            fputc(*text, t->out);
    }
    return end;
}

static const char *closing_quote(const Translator *t, const char *text)
{
    const char *end = strchr(text + 1, *text);
    if (!end)
        fail(t, "no closing quote", text);
    return end;
}

// 'FORM' is a number.
static const char *put_characters(Translator *t, const char *text)
{
    const char *end = closing_quote(t, text);
    fputs("0x", t->out);
    while (++text < end)
        fprintf(t->out, "%02x", (unsigned char)*text);
    return end + 1;
}

static const char *put_string(Translator *t, const char *text)
{
    const char *end = closing_quote(t, text);
    fputc('"', t->out);
    while (++text < end) {
        if (text[0] == '\\' && isdigit((unsigned char)text[1]) && t->in_macro)
            fprintf(t->out, "\\p%c\\()", *++text);
        else if (*text == '"')
            fputs("\\\"", t->out);
        else
            fputc(*text, t->out);
    }
    fputc('"', t->out);
    return end + 1;
}

// Where a value is due, these signs begin one. After a value they are operators or a size.
static bool put_prefix(Translator *t, char sign)
{
    switch (sign) {
    case '$': fputs("0x", t->out); return true;
    case '%': fputs("0b", t->out); return true;
    case '*': fputc('.', t->out); return true;
    case '.': fprintf(t->out, ".L%s.", t->scope); return true;
    default: return false;
    }
}

static const char *put_number_or_label(Translator *t, const char *text)
{
    while (isalnum((unsigned char)*text))
        fputc(*text++, t->out);
    return text;
}

static void put_expression(Translator *t, const char *text)
{
    bool after_value = false;
    while (*text) {
        char c = *text;
        if (!after_value && put_prefix(t, c)) {
            text = put_number_or_label(t, text + 1);
            after_value = true;
        } else if (c == '0' && !after_value && isdigit((unsigned char)text[1])) {
            text++; // 010 is ten, not octal
        } else if (is_name_part(c) || is_quote(c)) {
            text = is_quote(c) ? put_characters(t, text) : put_name(t, text);
            after_value = true;
        } else {
            fputc(*text++, t->out);
            after_value = c == ')' || (after_value && isblank((unsigned char)c));
        }
    }
}

// Writes `pattern` with each ~ replaced by the label and each ? by the operands.
static void put(Translator *t, const Statement *s, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (*pattern == '~' || *pattern == '?')
            put_expression(t, *pattern == '~' ? s->label : s->operands);
        else
            fputc(*pattern, t->out);
    }
}

// ---- Statements

typedef struct {
    const char *operations, *pattern;
} Spelling;

// GNU as works out "name = other + number" at once, even if the other's value is not yet known (as
// that of end-start is not, across an alignment or a branch), and then keeps the wrong value for
// both. A term that is always 0 makes it wait, unless the whole is a constant.
#define ONCE_KNOWN(value) "(" value ")+(((" value ")==0)&0)"
#define SET_RS(value)     ".set .Lrs," ONCE_KNOWN(value)
#define DEFINE(value)     ".equiv ~," ONCE_KNOWN(value)

static const Spelling definitions[] = {
    {" = equ ", DEFINE("?")},
    // In two steps, or an unknown value that uses the name's old one would be a loop.
    {" set ", ".set .Lnew," ONCE_KNOWN("?") "; .set ~," ONCE_KNOWN(".Lnew")},
    {" rs.b ", DEFINE(".Lrs") "; " SET_RS("~+(?)")},
    {" rs.w ", DEFINE("(.Lrs+1)&-2") "; " SET_RS("~+2*(?)")},
    {" rs.l ", DEFINE("(.Lrs+1)&-2") "; " SET_RS("~+4*(?)")},
    {0},
};

// GNU as puts the line of a dc after its data, and gives a .dc none. So an empty one comes first.
static const Spelling directives[] = {
    {" ds.b ", ".space ?"},      {" ds.w ", ".space 2*(?)"},
    {" ds.l ", ".space 4*(?)"},  {" even ", ".balign 2"},
    {" xdef xref ", ".globl ?"}, {" rsreset ", ".set .Lrs,0"},
    {" rsset ", SET_RS("?")},    {" ifd ", ".ifdef ?"},
    {" ifnd ", ".ifndef ?"},     {" endc ", ".endif"},
    {" mexit ", ".exitm"},       {" dc.w ", "dc.w; .dc.w ?"},
    {" dc.l ", "dc.l; .dc.l ?"}, {0},
};

static const Spelling sections[] = {
    {" code ", ".text"},
    {" data ", ".data"},
    {" bss ", ".bss"},
    {" code_c data_c ", ".section .data_c,\"awx\""},
    {" bss_c ", ".section .bss_c,\"aw\",@nobits"},
    {0},
};

static const char *look_up(const Spelling *table, const char *operation)
{
    while (table->operations && !is_one_of(operation, table->operations))
        table++;
    return table->pattern;
}

static void put_label(Translator *t, const Statement *s)
{
    if (is_one_of(s->operation, " dc.w dc.l ds.w ds.l dcb.w dcb.l "))
        fputs(".balign 2; ", t->out);
    if (!*s->label)
        return;
    if (s->label[0] != '.' && !t->in_macro)
        t->scope = s->label;
    put(t, s, s->exported ? ".globl ~; ~: " : "~: ");
}

static void put_section(Translator *t, const Statement *s)
{
    const char *comma = strrchr(s->operands, ',');
    const char *pattern = look_up(sections, comma ? comma + 1 : s->operands);
    if (!pattern)
        fail(t, "a section is code, data, bss, data_c or bss_c", s->operands);
    fprintf(t->out, "%s; .balign 2", pattern);
}

static void put_bytes(Translator *t, Statement *s)
{
    for (const char *item; (item = next_operand(&s->operands)); fputs("; ", t->out)) {
        bool is_string = is_quote(*item) && !closing_quote(t, item)[1];
        fputs(is_string ? ".ascii " : ".byte ", t->out);
        if (is_string)
            put_string(t, item);
        else
            put_expression(t, item);
    }
}

static void begin_macro(Translator *t, const Statement *s)
{
    if (t->macro_count == MAX_MACROS)
        fail(t, "too many macros", s->label);
    t->macros[t->macro_count++] = s->label;
    t->in_macro = true;
    fprintf(t->out, ".macro %s p1,p2,p3,p4,p5,p6,p7,p8,p9", s->label);
}

static bool is_macro(const Translator *t, const char *name)
{
    for (int i = 0; i < t->macro_count; i++)
        if (is(t->macros[i], name))
            return true;
    return false;
}

// Quotes keep an argument such as (a0,d0.w) in one piece.
static void put_macro_call(Translator *t, Statement *s)
{
    fprintf(t->out, "%s ", s->operation);
    for (const char *item; (item = next_operand(&s->operands));) {
        if (*item == '"') {
            put_string(t, item);
        } else {
            fputc('"', t->out);
            put_expression(t, item);
            fputc('"', t->out);
        }
        fputs(*s->operands ? "," : "", t->out);
    }
}

static void include(Translator *t, const char *quoted)
{
    if (!is_quote(*quoted) || t->depth == MAX_INCLUDE_DEPTH)
        fail(t, "cannot include", quoted);
    const char *name = copy(quoted + 1, closing_quote(t, quoted) - quoted - 1);
    for (char **folder = t->folders; *folder; folder++) {
        char *path = tool_allocate(strlen(*folder) + strlen(name) + 2, 1);
        sprintf(path, "%s/%s", *folder, name);
        FILE *file = fopen(path, "r");
        if (file) {
            fclose(file);
            translate_file(t, path);
            return;
        }
    }
    fail(t, "no such file", name);
}

// GNU as picks the shortest form of a branch only if it is spelt with a j.
static void put_instruction(Translator *t, const Statement *s)
{
    if (is_one_of(s->operation,
                  " bra bsr bhi bls bcc bcs bne beq bvc bvs bpl bmi bge blt bgt ble "))
        fputc('j', t->out);
    if (is_one_of(s->operation, " bhs blo "))
        fputs(is(s->operation, "bhs") ? "jbcc" : "jbcs", t->out);
    else if (strchr(s->operation, '\\'))
        put_expression(t, s->operation);
    else
        fputs(s->operation, t->out);
    put(t, s, " ?");
}

static void put_operation(Translator *t, Statement *s)
{
    const char *pattern = look_up(directives, s->operation);
    if (pattern) {
        put(t, s, pattern);
    } else if (is_one_of(s->operation, " if ifeq ifne ifgt ifge iflt ifle ifb ifnb ifc ifnc else "
                                       "elseif endif rept endr endm dcb.b dcb.w dcb.l ")) {
        t->in_macro &= !is(s->operation, "endm");
        fprintf(t->out, ".%s", s->operation);
        put(t, s, " ?");
    } else if (is_one_of(s->operation, " incbin fail ") && is_quote(*s->operands)) {
        fputs(is(s->operation, "fail") ? ".error " : ".incbin ", t->out);
        put_expression(t, put_string(t, s->operands));
    } else if (is(s->operation, "include")) {
        include(t, s->operands);
    } else if (is(s->operation, "section")) {
        put_section(t, s);
    } else if (is(s->operation, "dc.b")) {
        put_bytes(t, s);
    } else if (is_macro(t, s->operation)) {
        put_macro_call(t, s);
    } else {
        put_instruction(t, s);
    }
}

static void translate_line(Translator *t, char *line)
{
    Statement s = parse(line);
    const char *definition = look_up(definitions, s.operation);
    if (definition) {
        put(t, &s, definition);
    } else if (is(s.operation, "macro")) {
        begin_macro(t, &s);
    } else {
        put_label(t, &s);
        put_operation(t, &s);
    }
    fputc('\n', t->out);
}

static void translate_file(Translator *t, const char *path)
{
    const char *outer_path = t->path;
    int outer_line = t->line;
    FILE *file = tool_open(path, "r");
    fprintf(t->out, "\n# 1 \"%s\"\n", path);
    t->path = path;
    t->depth++;
    char *line = NULL;
    size_t capacity = 0;
    for (t->line = 1; getline(&line, &capacity, file) >= 0; t->line++)
        translate_line(t, line);
    free(line);
    tool_close(file);
    t->path = outer_path;
    t->line = outer_line;
    if (--t->depth)
        fprintf(t->out, "# %d \"%s\"", outer_line + 1, outer_path);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        tool_fail("usage: mot2gas SOURCE OUTPUT [INCLUDE_FOLDER...]");
    Translator t = {.out = tool_open(argv[2], "w"), .folders = argv + 3, .scope = ""};
    translate_file(&t, argv[1]);
    tool_close(t.out);
    return 0;
}
