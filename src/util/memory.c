#include "util/memory.h"

#include "core/base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void memory_exhausted(void)
{
    report("out of memory");
    exit(2);
}

static void *checked(void *block)
{
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_allocate(size_t size)
{
    return checked(calloc(1, MAX(size, 1)));
}

void *memory_resize(void *block, size_t size)
{
    return checked(realloc(block, MAX(size, 1)));
}

void *memory_grow(void *items, size_t count, size_t item_size)
{
    size_t room = 1;
    while (room < count)
        room *= 2;
    return memory_resize(items, room * item_size);
}

// Returns where the new bytes go, with a zero after them.
static char *lengthen(StringBuilder *builder, size_t count)
{
    size_t start = builder->length;
    builder->length += count;
    if (builder->length >= builder->capacity) {
        builder->capacity = MAX(builder->length + 1, 2 * builder->capacity);
        builder->text = memory_resize(builder->text, builder->capacity);
    }
    builder->text[builder->length] = '\0';
    return builder->text + start;
}

void string_add_bytes(StringBuilder *builder, const void *bytes, size_t count)
{
    char *place = lengthen(builder, count);
    if (count > 0)
        memcpy(place, bytes, count);
}

void string_add_list(StringBuilder *builder, const char *format, va_list arguments)
{
    va_list trial;
    va_copy(trial, arguments);
    int length = vsnprintf(NULL, 0, format, trial);
    va_end(trial);
    if (length < 0)
        memory_exhausted();
    vsnprintf(lengthen(builder, length), (size_t)length + 1, format, arguments);
}

void string_add(StringBuilder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    string_add_list(builder, format, arguments);
    va_end(arguments);
}

char *string_format(const char *format, ...)
{
    StringBuilder builder = {0};
    va_list arguments;
    va_start(arguments, format);
    string_add_list(&builder, format, arguments);
    va_end(arguments);
    return builder.text;
}

char *string_slice(const char *text, size_t length)
{
    const char *end = memchr(text, '\0', length);
    StringBuilder builder = {0};
    string_add_bytes(&builder, text, end ? (size_t)(end - text) : length);
    return builder.text;
}

char *string_copy(const char *text)
{
    return string_slice(text, strlen(text));
}

Bytes bytes_copy(const void *data, size_t size)
{
    Bytes bytes = {0};
    bytes_append(&bytes, data, size);
    return bytes;
}

void bytes_append(Bytes *bytes, const void *data, size_t size)
{
    bytes->data = memory_grow(bytes->data, bytes->size + size, 1);
    if (size > 0)
        memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

bool bytes_equal(Bytes bytes, Bytes other)
{
    return bytes.size == other.size &&
           (bytes.size == 0 || memcmp(bytes.data, other.data, bytes.size) == 0);
}

void bytes_free(Bytes *bytes)
{
    free(bytes->data);
    *bytes = (Bytes){0};
}

char *string_list_add(StringList *list, char *text)
{
    LIST_APPEND(list, text);
    return text;
}

void string_list_free(StringList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (StringList){0};
}

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void string_add_base64(StringBuilder *builder, Bytes bytes)
{
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t left = bytes.size - at;
        uint32_t group = 0;
        char text[4];
        for (size_t i = 0; i < 3 && i < left; i++)
            group |= (uint32_t)bytes.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            text[i] = (char)(i <= left ? base64_digits[group >> (18 - 6 * i) & 63] : '=');
        string_add_bytes(builder, text, sizeof text);
    }
}

bool bytes_from_base64(const char *text, Bytes *bytes)
{
    size_t length = strspn(text, base64_digits), padding = strspn(text + length, "=");
    if (text[length + padding] || length % 4 == 1 || padding > (4 - length % 4) % 4)
        return false;
    *bytes = (Bytes){memory_allocate(length + 1), 0};
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(base64_digits, text[i]) - base64_digits);
        if (i % 4 != 0)
            bytes->data[bytes->size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
    }
    return true;
}
