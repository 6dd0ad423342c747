// Values and types as C writes them.
#include "debug/inspect/peek.h"
#include "debug/symbols/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEEPEST = 8, MOST_ELEMENTS = 64, LONGEST_STRING = 80 };

static bool is_full(const ValueText *out)
{
    return strlen(out->text) == sizeof out->text - 1;
}

static void add(ValueText *out, const char *format, ...) PRINTF_LIKE(2);
static void add(ValueText *out, const char *format, ...)
{
    size_t length = strlen(out->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + length, sizeof out->text - length, format, arguments);
    va_end(arguments);
    if (is_full(out))
        memcpy(out->text + sizeof out->text - 4, "...", 3);
}

// ---- Types

static void add_type(ValueText *out, const SymbolFile *file, uint32_t number, int depth)
{
    static const char *const tags[] = {[TYPE_ENUM] = "enum ",
                                       [TYPE_STRUCT] = "struct ",
                                       [TYPE_UNION] = "union ",
                                       [TYPE_ALIAS] = NULL};
    const CType *types = file->c.types.items, *type = &types[number];
    const char *name = symbol_file_name(file, type->name), *tag = tags[type->kind];
    if (depth > DEEPEST || type->kind == TYPE_VOID) {
        add(out, "void");
    } else if (tag || name[0]) {
        add(out, "%s%s", tag ? tag : "", name[0] ? name : "{...}");
    } else if (type->kind == TYPE_ARRAY) {
        ValueText lengths = {""};
        for (; type->kind == TYPE_ARRAY && depth < DEEPEST; depth++, type = &types[type->target])
            add(&lengths, type->length ? "[%u]" : "[]", type->length);
        add_type(out, file, (uint32_t)(type - types), depth);
        add(out, "%s", lengths.text);
    } else {
        add_type(out, file, type->target, depth + 1);
        add(out, "%s%s", type->kind == TYPE_POINTER ? " *" : "",
            type->kind == TYPE_FUNCTION ? " ()" : "");
    }
}

ValueText value_type_text(const Value *value)
{
    static const char *const sizes[] = {"byte", "word", "long"};
    ValueText out = {""};
    if (value->file)
        add_type(&out, value->file, value->type, 0);
    else
        add(&out, "%s", sizes[MIN(value->size / 2, 2)]);
    for (unsigned i = 0; i < value->indirections; i++)
        add(&out, " *");
    return out;
}

// ---- Values

// Only a plain char is taken for text: a demo's signed and unsigned ones are numbers.
static bool is_character(const Value *value)
{
    return value->file &&
           strcmp(symbol_file_name(value->file, value_type(value).name), "char") == 0;
}

static void add_string(Scope scope, ValueText *out, uint32_t address, uint32_t most)
{
    add(out, "\"");
    uint32_t i = 0;
    for (uint32_t byte;
         i < MIN(most, LONGEST_STRING) && (byte = peek_memory(scope.machine, address + i, 1));
         i++) {
        if (byte == '"' || byte == '\\' || byte == '\n')
            add(out, "\\%c", byte == '\n' ? 'n' : (char)byte);
        else
            add(out, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
    }
    add(out, i == LONGEST_STRING && i < most ? "\"..." : "\"");
}

static void add_pointer(Scope scope, ValueText *out, const Value *value, uint32_t address)
{
    AddressText name = symbols_name(scope.symbols, address);
    Value target;
    if (address && value_element(scope, value, 0, &target, &(Error){0}) && is_character(&target)) {
        add(out, "$%X ", address);
        add_string(scope, out, address, UINT32_MAX);
    } else {
        add(out, name.text[0] ? "$%X <%s>" : "$%X", address, name.text);
    }
}

static bool add_enumerator(ValueText *out, const Value *value, Slice members, uint32_t number)
{
    for (uint32_t i = 0; i < members.count; i++) {
        const CMember *member = &value->file->c.members.items[members.first + i];
        if (member->offset == number) {
            add(out, "%s", symbol_file_name(value->file, member->name));
            return true;
        }
    }
    return false;
}

static void add_scalar(Scope scope, ValueText *out, const Value *value)
{
    CType type = value_type(value);
    uint64_t bits;
    if (type.kind == TYPE_FUNCTION || type.kind == TYPE_VOID || value->size > 8)
        add_pointer(scope, out, value, value->address);
    else if (!value_bits(scope, value, &bits))
        add(out, "<optimised away>");
    else if (type.kind == TYPE_POINTER)
        add_pointer(scope, out, value, (uint32_t)bits);
    else if (type.kind == TYPE_FLOAT)
        add(out, "%.*g", value->size == 4 ? 7 : 15, value_real(value, bits));
    else if (!value->file && !value->is_signed)
        add(out, "$%0*X %u", 2 * (int)value->size, (uint32_t)bits, (uint32_t)bits);
    else if (type.kind != TYPE_ENUM || !add_enumerator(out, value, type.members, (uint32_t)bits))
        add(out, type.kind == TYPE_UNSIGNED ? "%" PRIu64 : "%" PRId64, bits);
}

static void add_value(Scope scope, ValueText *out, const Value *value, int depth)
{
    TypeKind kind = value_type(value).kind;
    if (value->home == HOME_NOWHERE) {
        add(out, "<optimised away>");
        return;
    }
    if (kind != TYPE_ARRAY && kind != TYPE_STRUCT && kind != TYPE_UNION) {
        add_scalar(scope, out, value);
        return;
    }
    uint32_t count = value_child_count(scope, value), i = 0;
    Value first = value_child(scope, value, 0);
    if (kind == TYPE_ARRAY && value->home == HOME_MEMORY && (count == 0 || is_character(&first))) {
        if (count == 0)
            add_pointer(scope, out, value, value->address);
        else
            add_string(scope, out, value->address, count);
        return;
    }
    add(out, "{");
    uint32_t most = kind == TYPE_ARRAY ? MIN(count, MOST_ELEMENTS) : count;
    for (; i < most && depth < DEEPEST && !is_full(out); i++) {
        Value child = value_child(scope, value, i);
        add(out, "%s", i > 0 ? ", " : "");
        if (kind != TYPE_ARRAY && child.name[0])
            add(out, "%s = ", child.name);
        add_value(scope, out, &child, depth + 1);
    }
    add(out, i < count ? "...}" : "}");
}

ValueText value_text(Scope scope, const Value *value)
{
    ValueText out = {""};
    add_value(scope, &out, value, 0);
    return out;
}
