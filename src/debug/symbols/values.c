#include "debug/symbols/values.h"

#include "debug/inspect/peek.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_TYPE = 32 }; // a damaged file may have a loop

// ---- Types

static CType real_type(const SymbolFile *file, uint32_t number)
{
    for (int depth = 0; depth < DEEPEST_TYPE; depth++) {
        CType type = file->c.types.items[number];
        if (type.kind != TYPE_ALIAS)
            return type;
        number = type.target;
    }
    return (CType){0};
}

static uint32_t size_of(const SymbolFile *file, uint32_t number)
{
    uint32_t items = 1;
    CType type = real_type(file, number);
    for (int depth = 0; type.kind == TYPE_ARRAY && depth < DEEPEST_TYPE; depth++) {
        items *= type.length;
        type = real_type(file, type.target);
    }
    return items * type.size;
}

CType value_type(const Value *value)
{
    if (value->indirections > 0)
        return (CType){.kind = TYPE_POINTER, .size = 4, .target = value->type};
    if (value->file)
        return real_type(value->file, value->type);
    return (CType){.kind = value->is_signed ? TYPE_SIGNED : TYPE_UNSIGNED, .size = value->size};
}

Value value_of_type(const SymbolFile *file, uint32_t type, const char *name)
{
    Value value = {.file = file, .type = type, .size = size_of(file, type)};
    snprintf(value.name, sizeof value.name, "%s", name);
    return value;
}

Value value_of_number(uint32_t number, bool is_signed)
{
    Value value = {.size = 4, .is_signed = is_signed, .home = HOME_COMPUTED};
    store_be32(value.bytes, number);
    return value;
}

static bool has_sign(const Value *value)
{
    CType type = value_type(value);
    if (type.kind == TYPE_ENUM)
        return !type.target || real_type(value->file, type.target).kind == TYPE_SIGNED;
    return type.kind == TYPE_SIGNED || type.kind == TYPE_FLOAT;
}

bool value_is_signed(const Value *value)
{
    return has_sign(value) || (value->file && (value->size < 4 || value->bit_count > 0));
}

bool value_is_pointer(const Value *value)
{
    TypeKind kind = value_type(value).kind;
    return kind == TYPE_POINTER || kind == TYPE_ARRAY;
}

// ---- Reading

static bool read_raw(Scope scope, const Value *value, uint64_t *bits)
{
    *bits = 0;
    bool is_there = value->home != HOME_NOWHERE && value->size > 0 && value->size <= 8;
    for (uint32_t i = 0; is_there && i < value->size; i++) {
        bool in_memory = value->home == HOME_MEMORY;
        *bits = *bits << 8 |
                (in_memory ? peek_memory(scope.machine, value->address + i, 1) : value->bytes[i]);
        is_there = in_memory || !(value->missing >> i & 1);
    }
    return is_there;
}

static uint64_t low_bits(unsigned count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

bool value_bits(Scope scope, const Value *value, uint64_t *bits)
{
    if (!read_raw(scope, value, bits))
        return false;
    unsigned count = value->bit_count ? value->bit_count : 8 * value->size;
    *bits = *bits >> value->bit_shift & low_bits(count);
    if (has_sign(value) && *bits >> (count - 1))
        *bits |= ~low_bits(count);
    return true;
}

double value_real(const Value *value, uint64_t bits)
{
    uint32_t half = (uint32_t)bits;
    float single;
    double wide;
    memcpy(&single, &half, sizeof single);
    memcpy(&wide, &bits, sizeof wide);
    return value->size == 4 ? single : wide;
}

static const char *called(const Value *value)
{
    return value->name[0] ? value->name : "that";
}

bool value_number(Scope scope, const Value *value, uint32_t *number, Error *error)
{
    TypeKind kind = value_type(value).kind;
    uint64_t bits = value->address;
    if (kind == TYPE_STRUCT || kind == TYPE_UNION || kind == TYPE_VOID)
        return FAIL(error, "'%s' is no number, but a %s", called(value),
                    value_type_text(value).text);
    if (kind == TYPE_ARRAY || kind == TYPE_FUNCTION ? value->home != HOME_MEMORY
                                                    : !value_bits(scope, value, &bits))
        return FAIL(error, "'%s' is optimised away here", called(value));
    if (kind == TYPE_FLOAT) {
        double real = value_real(value, bits);
        bits = real > INT32_MIN && real < INT32_MAX ? (uint64_t)(int64_t)real : 0;
    }
    *number = (uint32_t)bits;
    return true;
}

// ---- Parts

// Moves a part, which has its type, to an offset in the whole.
static void settle_in(const Value *whole, uint32_t offset, Value *part)
{
    part->home = whole->home == HOME_REGISTER ? HOME_COMPUTED : whole->home;
    part->address = whole->address + offset;
    part->missing = UINT32_MAX;
    if (offset < COMPUTED_BYTES) {
        memcpy(part->bytes, whole->bytes + offset, COMPUTED_BYTES - offset);
        part->missing = whole->missing >> offset | ~(UINT32_MAX >> offset);
    }
}

static Value member_of(const Value *whole, const CMember *member)
{
    Value part =
        value_of_type(whole->file, member->type, symbol_file_name(whole->file, member->name));
    if (member->bits > 0 && member->bits <= 56) {
        part.size = (member->offset % 8 + member->bits + 7) / 8;
        part.bit_count = (uint8_t)member->bits;
        part.bit_shift = (uint8_t)(8 * part.size - member->offset % 8 - member->bits);
    }
    settle_in(whole, member->offset / 8, &part);
    return part;
}

bool value_element(Scope scope, const Value *value, int32_t index, Value *element, Error *error)
{
    CType type = value_type(value);
    if (!value_is_pointer(value))
        return FAIL(error, "'%s' is neither a pointer nor an array", called(value));
    Value whole = *value, part = value_of_type(value->file, type.target, "");
    snprintf(part.name, sizeof part.name, "[%d]", index);
    part.indirections = value->indirections > 1 ? value->indirections - 1 : 0;
    part.size = part.indirections ? 4 : part.size;
    if (type.kind == TYPE_POINTER) {
        whole.home = HOME_MEMORY;
        if (!value_number(scope, value, &whole.address, error))
            return false;
    }
    settle_in(&whole, (uint32_t)index * MAX(part.size, 1), &part);
    *element = part;
    return true;
}

bool value_address(const Value *value, Value *pointer, Error *error)
{
    if (value->home != HOME_MEMORY)
        return FAIL(error, "'%s' is not in memory here", called(value));
    Value address = value_of_number(value->address, false);
    address.file = value->file;
    address.type = value->type;
    address.indirections = value->file ? value->indirections + 1 : 0;
    *pointer = address;
    return true;
}

static bool has_members(CType type)
{
    return type.kind == TYPE_STRUCT || type.kind == TYPE_UNION;
}

// A member without a name is a struct, a union or a base class, whose own count as the whole's.
static bool find_member(const Value *whole, const char *name, Value *found, int *tries)
{
    CType type = value_type(whole);
    for (uint32_t i = 0; has_members(type) && i < type.members.count; i++) {
        const CMember *member = &whole->file->c.members.items[type.members.first + i];
        if (member->name && strcmp(symbol_file_name(whole->file, member->name), name) != 0)
            continue;
        Value part = member_of(whole, member);
        *found = part;
        if (member->name || (--*tries > 0 && find_member(&part, name, found, tries)))
            return true;
    }
    return false;
}

bool value_member(Scope scope, const Value *value, const char *name, Value *member, Error *error)
{
    Value whole = *value, found;
    int tries = 256;
    if (value_is_pointer(value) && !value_element(scope, value, 0, &whole, error))
        return false;
    if (!find_member(&whole, name, &found, &tries))
        return FAIL(error, "%s has no member '%s'", value_type_text(&whole).text, name);
    *member = found;
    return true;
}

// What a pointer leads to, or the value itself.
static bool look_through(Scope scope, const Value *value, Value *target)
{
    uint32_t address;
    *target = *value;
    if (value_type(value).kind != TYPE_POINTER)
        return value->home != HOME_NOWHERE;
    return value_number(scope, value, &address, &(Error){0}) && address != 0 &&
           value_element(scope, value, 0, target, &(Error){0});
}

uint32_t value_child_count(Scope scope, const Value *value)
{
    Value target;
    if (!look_through(scope, value, &target))
        return 0;
    CType type = value_type(&target);
    if (has_members(type))
        return type.members.count;
    if (value_type(value).kind == TYPE_POINTER)
        return target.size > 0;
    return type.kind == TYPE_ARRAY ? type.length : 0;
}

Value value_child(Scope scope, const Value *value, uint32_t index)
{
    Value child = {0};
    if (index >= value_child_count(scope, value) || !look_through(scope, value, &child))
        return child;
    CType type = value_type(&child);
    if (has_members(type))
        return member_of(&child, &child.file->c.members.items[type.members.first + index]);
    value_element(scope, value, (int32_t)index, &child, &(Error){0});
    return child;
}

// ---- Setting

static uint64_t bits_of_real(const Value *value, int32_t number)
{
    float single = (float)number;
    double wide = number;
    uint32_t half;
    uint64_t whole;
    memcpy(&half, &single, sizeof half);
    memcpy(&whole, &wide, sizeof whole);
    return value->size == 4 ? half : whole;
}

bool value_plan_write(Scope scope, const Value *value, uint32_t number, ValueWrite *write,
                      Error *error)
{
    uint32_t ignored;
    uint64_t old;
    TypeKind kind = value_type(value).kind;
    if (!value_number(scope, value, &ignored, error))
        return false;
    if (value->home == HOME_COMPUTED || kind == TYPE_ARRAY || !read_raw(scope, value, &old))
        return FAIL(error, "'%s' cannot be set", called(value));
    uint64_t bits = has_sign(value) ? (uint64_t)(int32_t)number : number;
    if (kind == TYPE_FLOAT)
        bits = bits_of_real(value, (int32_t)number);
    uint64_t mask = low_bits(value->bit_count ? value->bit_count : 8 * value->size)
                    << value->bit_shift;
    *write = (ValueWrite){value->home == HOME_REGISTER, value->address, value->size, 0};
    if (write->is_register) {
        old = frame_of(scope).registers[value->address];
        write->size = 4;
    }
    write->bits = (old & ~mask) | (bits << value->bit_shift & mask);
    return true;
}
