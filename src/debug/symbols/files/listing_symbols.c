// Reads the listing that vasm writes with -L. From version 1.9 on it has lines such as
//
//     00: "code" (0-42)
//     Source: "main.s"
//     00:00000006 3ABC0140        <tab>     4: <tab>move.w #SIZE,pt_x(a5)
//     SIZE                             E:00000140
//
// and up to version 1.8
//
//     F00:0004       <tab>move.w #SIZE,pt_x(a5)
//                    S01:00000006:  3A BC 01 40
//     S01  code
//     F00  main.s
//     SIZE EXPR(320=0x140) EQU
#include "debug/symbols/files/assembly.h"
#include "debug/symbols/files/symbol_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1024, MOST_NUMBERED = 256, MOST_CONTENT = 32 << 20 };

enum { OLD_MACRO = INT32_MAX - 1, OLD_REPEAT };

typedef struct {
    uint32_t source, line; // line 0 for none
} SourcePlace;

typedef struct {
    char *name;
    SourcePlace definition;
} Macro;

typedef struct {
    SourcePlace definition;
    uint32_t line; // the last that was listed
} Expansion;

typedef struct {
    SymbolFile *file;
    enum { IN_CODE, IN_OLD_SECTIONS, IN_OLD_SOURCES, IN_SYMBOLS, IN_NOTHING } part;
    bool has_symbols;
    size_t content_size;
    uint32_t source;
    SourcePlace place, body; // the line that is being assembled, and within a macro that one's
    SourcePlace repeat;      // the last REPT
    bool place_is_new, body_is_new;
    StringList locals; // labels that wait for the next address
    TABLE_OF(Macro) macros;
    HashIndex macro_index;
    TABLE_OF(Expansion) expansions; // that are open, the innermost last
    TABLE_OF(uint32_t) old_sources; // by their numbers, or OLD_MACRO or OLD_REPEAT
} Listing;

static const char hex_digits[] = "0123456789ABCDEFabcdef";

// Moves past a number of one to eight hexadecimal digits and the text after it.
static bool take_hex(const char **text, const char *after, uint32_t *number)
{
    size_t digits = strspn(*text, hex_digits);
    if (digits == 0 || digits > 8 || strncmp(*text + digits, after, strlen(after)) != 0)
        return false;
    *number = (uint32_t)strtoul(*text, NULL, 16);
    *text += digits + strlen(after);
    return true;
}

static Section *section_numbered(const Listing *listing, uint32_t number)
{
    return number < listing->file->sections.count ? &listing->file->sections.items[number] : NULL;
}

static void add_section(Listing *listing, const char *name, size_t length, uint32_t start,
                        uint32_t size)
{
    Section section = {.name = symbol_file_add_name(listing->file, name, length),
                       .kind = SECTION_BSS,
                       .linked_at = start,
                       .size = MIN(size, LARGEST_SECTION)};
    if (listing->file->sections.count < MOST_NUMBERED)
        TABLE_ADD(&listing->file->sections, section);
}

// ---- Lines of code

static uint32_t macro_hash(AssemblyWord name)
{
    return hash_number((uint64_t)name.length << 16 | (uint8_t)tolower((uint8_t)name.text[0]) << 8 |
                       (uint8_t)tolower((uint8_t)name.text[name.length - 1]));
}

static SourcePlace macro_definition(const Listing *listing, AssemblyWord name)
{
    unsigned tries = 0;
    for (size_t i = NO_ITEM; name.length > 0 && tries++ < 256 &&
                             hash_index_next(&listing->macro_index, macro_hash(name), &i);)
        if (assembly_word_is(name, listing->macros.items[i].name))
            return listing->macros.items[i].definition;
    return (SourcePlace){0};
}

// `kind` is ':' for a line of a file, 'M' of a macro and 'R' of a repeated block.
static void follow_expansions(Listing *listing, char kind, uint32_t line)
{
    listing->body = (SourcePlace){0};
    if (kind == ':') {
        listing->place = (SourcePlace){listing->source, line};
        listing->place_is_new = true;
        listing->expansions.count = 0;
    } else if (kind == 'R' && listing->expansions.count == 0 && listing->repeat.line) {
        listing->body = (SourcePlace){listing->repeat.source, listing->repeat.line + line};
        listing->place_is_new = false;
    } else if (kind == 'M') {
        size_t *count = &listing->expansions.count;
        while (*count > 0 && listing->expansions.items[*count - 1].line + 1 != line)
            --*count;
        Expansion *open = *count > 0 ? &listing->expansions.items[*count - 1] : NULL;
        if (open) {
            open->line = line;
            listing->body = (SourcePlace){open->definition.source, open->definition.line + line};
        }
    }
    listing->body_is_new = listing->body.line != 0;
}

static void read_statement(Listing *listing, char kind, uint32_t line, const char *text)
{
    follow_expansions(listing, kind, line);
    AssemblyLine statement = assembly_line(text);
    AssemblyWord defined = assembly_macro_defined(statement);
    SourcePlace called = macro_definition(listing, statement.mnemonic);
    if (defined.length > 0 && kind == ':') {
        Macro macro = {string_format("%.*s", (int)defined.length, defined.text), listing->place};
        TABLE_ADD(&listing->macros, macro);
        hash_index_add(&listing->macro_index, macro_hash(defined));
    } else if (called.line) {
        TABLE_ADD(&listing->expansions, (Expansion){called, 0});
    } else if (assembly_word_is(statement.mnemonic, "rept") && kind == ':') {
        listing->repeat = listing->place;
    }
    AssemblyWord label = statement.label;
    if (kind == ':' && label.length > 1 && assembly_defines_label(statement) &&
        (label.text[0] == '.' || label.text[label.length - 1] == '$') &&
        !memchr(label.text, '\\', label.length))
        string_list_add(&listing->locals, string_format("%.*s", (int)label.length, label.text));
    if (assembly_word_is(statement.mnemonic, "endm") ||
        assembly_word_is(statement.mnemonic, "endif") ||
        assembly_word_is(statement.mnemonic, "endc") ||
        assembly_word_is(statement.mnemonic, "section"))
        string_list_free(&listing->locals);
}

static void add_row(Section *section, uint32_t offset, SourcePlace place, bool *is_new)
{
    if (*is_new)
        section_add_line(section, (LineRow){.offset = offset,
                                            .line = place.line,
                                            .source = place.source,
                                            .is_statement = true});
    *is_new = false;
}

static void store_byte(Listing *listing, Section *section, uint32_t offset, uint8_t byte)
{
    if (byte == 0 || offset >= section->size)
        return;
    if (!section->content.data && listing->content_size + section->size <= MOST_CONTENT) {
        section->content = (Bytes){memory_allocate(section->size), section->size};
        section->kind = section == listing->file->sections.items ? SECTION_CODE : SECTION_DATA;
        listing->content_size += section->size;
    }
    if (section->content.data)
        section->content.data[offset] = byte;
}

// A macro's first code gets two rows: its call's, and then that of the line in its body.
static void read_bytes(Listing *listing, Section *section, uint32_t address, const char *text,
                       bool is_instruction)
{
    uint32_t offset = address - section->linked_at;
    add_row(section, offset, listing->place, &listing->place_is_new);
    add_row(section, offset, listing->body, &listing->body_is_new);
    for (size_t i = 0; i < listing->locals.count; i++)
        symbol_file_add_label(listing->file, section, listing->locals.items[i], SIZE_MAX,
                              (Label){.offset = offset});
    string_list_free(&listing->locals);
    for (text += strspn(text, " "); isxdigit((uint8_t)text[0]) && isxdigit((uint8_t)text[1]);
         text += 2 + (text[2] == ' '))
        store_byte(listing, section, offset++,
                   (uint8_t)strtoul((char[]){text[0], text[1], '\0'}, NULL, 16));
    if (is_instruction && section->content.data)
        section->kind = SECTION_CODE;
}

// ---- Version 1.9 and later

static void read_code_line(Listing *listing, const char *text)
{
    const char *tab = strchr(text, '\t');
    char *after = NULL;
    unsigned long line = tab ? strtoul(tab + 1, &after, 10) : 0;
    bool is_instruction = false;
    if (line > 0 && line < UINT32_MAX / 2 && *after && strchr(":MR", *after)) {
        const char *statement = after + 1 + (after[1] == ' ');
        read_statement(listing, *after, (uint32_t)line, statement);
        is_instruction = assembly_word_is(assembly_line(statement).mnemonic, "rts");
    }
    uint32_t number, address;
    if (take_hex(&text, ":", &number) && take_hex(&text, " ", &address) &&
        section_numbered(listing, number))
        read_bytes(listing, section_numbered(listing, number), address, text, is_instruction);
}

static bool read_section_line(Listing *listing, const char *text)
{
    uint32_t number, start, end;
    if (!take_hex(&text, ": \"", &number))
        return false;
    const char *quote = strrchr(text, '"');
    if (!quote || strncmp(quote, "\" (", 3) != 0)
        return false;
    const char *range = quote + 3;
    if (take_hex(&range, "-", &start) && take_hex(&range, ")", &end))
        add_section(listing, text, quote - text, start, end - start);
    return true;
}

// A label in code that has an ORG is absolute.
static void add_absolute_label(Listing *listing, const char *name, size_t length, uint32_t address)
{
    SymbolFile *file = listing->file;
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        if (address - section->linked_at <= section->size) {
            symbol_file_add_label(file, section, name, length,
                                  (Label){.offset = address - section->linked_at});
            return;
        }
    }
    symbol_file_add_equate(file, name, length, address);
}

static void read_symbol_line(Listing *listing, const char *name)
{
    size_t length = strcspn(name, " \t");
    const char *text = name + length + strspn(name + length, " \t"), *colon = strchr(text, ':');
    const char *digits = colon ? colon + 1 : "";
    uint32_t number, value;
    if (!take_hex(&digits, "", &value))
        return;
    if (colon - text == 1 && *text == 'A')
        add_absolute_label(listing, name, length, value);
    else if (colon - text == 1)
        symbol_file_add_equate(listing->file, name, length, value);
    else if (take_hex(&text, ":", &number) && section_numbered(listing, number))
        symbol_file_add_label(
            listing->file, section_numbered(listing, number), name, length,
            (Label){.offset = value - section_numbered(listing, number)->linked_at});
}

static void read_line(Listing *listing, const char *text)
{
    if (strcmp(text, "Symbols by name:") == 0 || strcmp(text, "Symbols:") == 0) {
        listing->part = IN_SYMBOLS;
        listing->has_symbols = true;
    } else if (strcmp(text, "Symbols by value:") == 0) {
        listing->part = IN_NOTHING;
    } else if (listing->part == IN_SYMBOLS) {
        read_symbol_line(listing, text);
    } else if (strncmp(text, "Source: \"", 9) == 0) {
        listing->source = symbol_file_add_source(listing->file, text + 9, strcspn(text + 9, "\""));
    } else if (listing->file->sources.count == 0) {
        read_section_line(listing, text);
    } else if (listing->part == IN_CODE) {
        read_code_line(listing, text);
    }
}

// ---- Up to version 1.8, which names its sections and sources at the end, and so takes three
// passes

static void read_old_names(Listing *listing, const char *text)
{
    const char *name = text + strcspn(text, " ");
    name += strspn(name, " ");
    if (strcmp(text, "Sections:") == 0) {
        listing->part = IN_OLD_SECTIONS;
    } else if (strcmp(text, "Sources:") == 0) {
        listing->part = IN_OLD_SOURCES;
    } else if (strcmp(text, "Symbols:") == 0) {
        listing->part = IN_NOTHING;
    } else if (listing->part == IN_OLD_SECTIONS && text[0] == 'S') {
        add_section(listing, name, SIZE_MAX, UINT32_MAX, 0);
    } else if (listing->part == IN_OLD_SOURCES && text[0] == 'F') {
        uint32_t source = strncmp(name, "REPEAT:", 7) == 0 ? OLD_REPEAT : OLD_MACRO;
        if (source == OLD_MACRO && (listing->old_sources.count == 0 || strchr(name, '.')))
            source = symbol_file_add_source(listing->file, name, SIZE_MAX);
        TABLE_ADD(&listing->old_sources, source);
    }
}

// Moves past "S01:00000006:".
static Section *take_old_address(const Listing *listing, const char **text, uint32_t *address)
{
    *text += strspn(*text, " ");
    if (**text != 'S' || !isdigit((uint8_t)(*text)[1]))
        return NULL;
    char *end;
    unsigned long number = strtoul(*text + 1, &end, 10);
    *text = end + (*end == ':');
    return take_hex(text, ":", address) ? section_numbered(listing, (uint32_t)number - 1) : NULL;
}

static void measure_old_section(Listing *listing, const char *text)
{
    uint32_t address;
    Section *section = take_old_address(listing, &text, &address);
    if (!section)
        return;
    section->linked_at = section->size ? section->linked_at : address;
    uint32_t end = address - section->linked_at + (uint32_t)MAX(strcspn(text, "[") / 3, 1);
    section->size = MIN(MAX(section->size, end), LARGEST_SECTION);
}

static void read_old_symbol(Listing *listing, const char *text)
{
    SymbolFile *file = listing->file;
    const char *equate = strstr(text, " EXPR("), *label = strstr(text, " LAB (0x");
    const char *hex = equate ? strstr(equate, "=0x") : NULL, *in = strstr(text, " sec=");
    if (hex && !strstr(hex, "INTERNAL") && text[0] != ' ')
        symbol_file_add_equate(file, text, equate - text, (uint32_t)strtoull(hex + 3, NULL, 16));
    for (size_t i = 0; label && in && text[0] != ' ' && i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        const char *name = symbol_file_name(file, section->name);
        uint32_t offset = (uint32_t)strtoul(label + 8, NULL, 16) - section->linked_at;
        if (strncmp(in + 5, name, strlen(name)) == 0 && strchr(" ", in[5 + strlen(name)]))
            symbol_file_add_label(file, section, text, label - text, (Label){.offset = offset});
    }
}

static void read_old_line(Listing *listing, const char *text)
{
    char *end;
    uint32_t address;
    Section *section;
    if (listing->has_symbols) {
        read_old_symbol(listing, text);
    } else if (strcmp(text, "Symbols:") == 0) {
        listing->has_symbols = true;
    } else if (text[0] == 'F') {
        unsigned long number = strtoul(text + 1, &end, 10);
        if (*end != ':' || number >= listing->old_sources.count)
            return;
        uint32_t line = (uint32_t)strtoul(end + 1, &end, 10);
        uint32_t source = listing->old_sources.items[number];
        listing->source = source >= OLD_MACRO ? listing->source : source;
        char kind = ":MR"[source >= OLD_MACRO ? 1 + source - OLD_MACRO : 0];
        read_statement(listing, kind, line, end + MIN(strlen(end), 7));
    } else if ((section = take_old_address(listing, &text, &address))) {
        read_bytes(listing, section, address, text, strstr(text, " 4E 75") == text + 1);
    }
}

// ---- Both

static void read_each_line(Listing *listing, Bytes bytes, void (*read)(Listing *, const char *))
{
    listing->part = IN_CODE;
    for (size_t at = 0; at < bytes.size;) {
        const uint8_t *start = bytes.data + at, *end = memchr(start, '\n', bytes.size - at);
        size_t length = end ? (size_t)(end - start) : bytes.size - at;
        at += length + 1;
        length = MIN(length - (length > 0 && start[length - 1] == '\r'), LONGEST_LINE);
        char text[LONGEST_LINE + 1];
        memcpy(text, start, length);
        text[length] = '\0';
        read(listing, text);
    }
}

bool listing_symbols_parse(SymbolFile *file, Bytes bytes, Error *error)
{
    Listing listing = {.file = file};
    file->format = FORMAT_LISTING;
    file->has_gaps = true;
    if (bytes.size > 4 && memcmp(bytes.data, "F00:", 4) == 0) {
        read_each_line(&listing, bytes, read_old_names);
        read_each_line(&listing, bytes, measure_old_section);
        read_each_line(&listing, bytes, read_old_line);
    } else {
        read_each_line(&listing, bytes, read_line);
    }
    for (size_t i = 0; i < listing.macros.count; i++)
        free(listing.macros.items[i].name);
    free(listing.macros.items);
    free(listing.expansions.items);
    free(listing.old_sources.items);
    hash_index_free(&listing.macro_index);
    string_list_free(&listing.locals);
    symbol_file_finish(file);
    if (file->sections.count == 0 && file->definitions.count == 0)
        return FAIL(error, "not a hunk executable, an ELF file or a listing of vasm's");
    return listing.has_symbols ||
           FAIL(error, "the listing has no symbols: it is cut short, or was made with -Lns");
}
