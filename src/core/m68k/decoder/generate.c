// Runs at build time. Turns patterns.c into C files in the current folder: one of handlers for
// each family, and tables.c. A handler is a single call of a generic function with constants.
#include "core/m68k/decoder/fields.h"
#include "core/m68k/decoder/patterns.h"
#include "core/m68k/decoder/tables.h"
#include "core/m68k/types.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    bool taken[M68K_OPCODE_COUNT];
    uint16_t handler_of_opcode[M68K_OPCODE_COUNT];
    char names[M68K_OPCODE_COUNT][48];
    const Pattern *patterns[M68K_OPCODE_COUNT]; // of each handler
    unsigned handler_count;
} Decoder;

static bool allows_mode(const Fields *fields, int letter, unsigned modes, unsigned opcode)
{
    if (size_of(fields, opcode) == BYTE)
        modes &= DATA;
    return !fields->mask[letter] || (modes >> mode_of(letter, opcode) & 1);
}

static bool matches(const Pattern *pattern, const Fields *fields, unsigned opcode)
{
    return (opcode & (fields->mask['0'] | fields->mask['1'])) == fields->mask['1'] &&
           size_of(fields, opcode) != 0 && allows_mode(fields, 'E', pattern->modes, opcode) &&
           allows_mode(fields, 'T', ALTERABLE, opcode);
}

// The bits that a handler has as constants. Opcodes of a pattern that agree in them share one.
static unsigned constant_bits(const Fields *fields, unsigned opcode)
{
    unsigned mask = fields->mask['1'];
    for (int letter = 'A'; letter <= 'Z'; letter++)
        mask |= fields->mask[letter];
    for (const char *letter = "ET"; *letter; letter++) {
        if (fields->mask[(unsigned char)*letter] && mode_of(*letter, opcode) < ABSOLUTE_SHORT)
            mask &= ~(7U << register_shift(*letter));
    }
    return opcode & mask;
}

static void print_argument(FILE *out, const Fields *fields, int letter, unsigned opcode)
{
    if (islower(letter))
        fprintf(out, "((opcode & 0x%X) >> %d)", fields->mask[letter],
                __builtin_ctz(fields->mask[letter]));
    else if (strchr("ET", letter))
        fprintf(out, "(Ea){%u, opcode >> %u & 7}", mode_of(letter, opcode), register_shift(letter));
    else if (strchr("SZW", letter))
        fprintf(out, "%u", size_of(fields, opcode));
    else
        fprintf(out, "%u", field(fields, letter, opcode));
}

static void print_call(FILE *out, const char *call, const Fields *fields, unsigned opcode)
{
    for (; *call; call++) {
        if (*call == '$')
            print_argument(out, fields, *++call, opcode);
        else if (*call == '(')
            fputs(call[1] == ')' ? "(cpu" : "(cpu, ", out);
        else
            fputc(*call, out);
    }
}

// A handler is named after its function and its first opcode, as in ocs_m68k_move_3018.
static void add_handler(Decoder *decoder, FILE *out, const char *call, const Fields *fields,
                        unsigned opcode)
{
    char *name = decoder->names[decoder->handler_count++];
    snprintf(name, sizeof decoder->names[0], "ocs_m68k_%.*s_%04X", (int)strcspn(call, "("), call,
             opcode);
    fprintf(out, "\nM68kHandler %s;\nvoid %s(M68k *cpu, unsigned opcode)\n", name, name);
    fputs("{\n    (void)opcode;\n    ", out);
    print_call(out, call, fields, opcode);
    fputs(";\n}\n", out);
}

static void add_pattern(Decoder *decoder, FILE *out, const Pattern *pattern)
{
    Fields fields = parse_fields(pattern->bits);
    uint16_t handler_after[M68K_OPCODE_COUNT] = {0}; // by constant bits: its index plus one
    for (unsigned opcode = 0; opcode < M68K_OPCODE_COUNT; opcode++) {
        if (decoder->taken[opcode] || !matches(pattern, &fields, opcode))
            continue;
        unsigned constants = constant_bits(&fields, opcode);
        if (handler_after[constants] == 0) {
            decoder->patterns[decoder->handler_count] = pattern;
            add_handler(decoder, out, pattern->call, &fields, opcode);
            handler_after[constants] = decoder->handler_count;
        }
        decoder->handler_of_opcode[opcode] = handler_after[constants] - 1;
        decoder->taken[opcode] = true;
    }
}

static void require(bool success, const char *name)
{
    if (!success) {
        perror(name);
        exit(EXIT_FAILURE);
    }
}

static FILE *begin_file(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "%s.c", name);
    FILE *out = fopen(path, "w");
    require(out != NULL, path);
    fputs("// Generated from core/m68k/decoder/patterns.c.\n#include "
          "\"core/m68k/decoder/forms.h\"\n",
          out);
    return out;
}

static void write_family(Decoder *decoder, const Family *family)
{
    FILE *out = begin_file(family->name);
    fprintf(out, "#include \"core/m68k/instructions/%s.h\"\n", family->name);
    for (size_t i = 0; i < family->count; i++)
        add_pattern(decoder, out, &family->patterns[i]);
    require(fclose(out) == 0, family->name);
}

static void write_forms(const Decoder *decoder, FILE *out)
{
    static unsigned form_of_handler[M68K_OPCODE_COUNT];
    fputs("\nconst M68kForm m68k_forms[] = {\n", out);
    for (unsigned i = 0, count = 0; i < decoder->handler_count; i++) {
        const Pattern *pattern = decoder->patterns[i];
        if (i == 0 || pattern != decoder->patterns[i - 1]) {
            fprintf(out, "    {\"%s\", \"%s\", %u},\n", pattern->bits,
                    pattern->listing ? pattern->listing : "", pattern->modes & ~ANY);
            count++;
        }
        form_of_handler[i] = count - 1;
    }
    fputs("};\n\nconst uint8_t m68k_form_of_handler[] = {", out);
    for (unsigned i = 0; i < decoder->handler_count; i++)
        fprintf(out, "%s%u,", i % 16 ? " " : "\n    ", form_of_handler[i]);
    fputs("\n};\n", out);
}

static void write_tables(const Decoder *decoder)
{
    FILE *out = begin_file("tables");
    for (unsigned i = 0; i < decoder->handler_count; i++)
        fprintf(out, "M68kHandler %s;\n", decoder->names[i]);
    fputs("\nM68kHandler *const m68k_handlers[] = {\n", out);
    for (unsigned i = 0; i < decoder->handler_count; i++)
        fprintf(out, "    %s,\n", decoder->names[i]);
    fputs("};\n\nconst uint16_t m68k_handler_of_opcode[M68K_OPCODE_COUNT] = {", out);
    for (unsigned opcode = 0; opcode < M68K_OPCODE_COUNT; opcode++)
        fprintf(out, "%s%u,", opcode % 16 ? " " : "\n    ", decoder->handler_of_opcode[opcode]);
    fputs("\n};\n", out);
    write_forms(decoder, out);
    require(fclose(out) == 0, "tables");
}

int main(void)
{
    static Decoder decoder;
    for (size_t i = 0; i < m68k_family_count; i++)
        write_family(&decoder, &m68k_families[i]);
    write_tables(&decoder);
    return EXIT_SUCCESS;
}
