// Allocation for host code. Inputs have size limits, so running out of memory ends the program
// and callers need not check.
#ifndef OCS_HOST_MEMORY_H
#define OCS_HOST_MEMORY_H

#include "util/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// Owns its data, unless a comment says otherwise.
typedef struct {
    uint8_t *data;
    size_t size;
} Bytes;

_Noreturn void memory_exhausted(void);
void *memory_allocate(size_t size); // zeroed
void *memory_resize(void *block, size_t size);
char *string_format(const char *format, ...) PRINTF_LIKE(1);
char *string_copy(const char *text);
char *string_slice(const char *text, size_t length); // less if the text ends first

// Text that grows. All zero is empty, and `text` is NULL until something is added; free that.
typedef struct {
    char *text;
    size_t length, capacity;
} StringBuilder;

void string_add(StringBuilder *builder, const char *format, ...) PRINTF_LIKE(2);
void string_add_list(StringBuilder *builder, const char *format, va_list arguments);
void string_add_bytes(StringBuilder *builder, const void *bytes, size_t count);
void string_add_base64(StringBuilder *builder, Bytes bytes);

Bytes bytes_copy(const void *data, size_t size);
bool bytes_from_base64(const char *text, Bytes *bytes); // with or without padding
void bytes_append(Bytes *bytes, const void *data, size_t size);
bool bytes_equal(Bytes bytes, Bytes other);
void bytes_free(Bytes *bytes);

// Owns its strings.
typedef struct {
    char **items;
    size_t count;
} StringList;

// Takes over the string, and returns it.
char *string_list_add(StringList *list, char *text);
void string_list_free(StringList *list);

// Makes room for `count` items or more, in steps that double.
void *memory_grow(void *items, size_t count, size_t item_size);

// Adds an item to any struct that has `items` and `count`.
#define LIST_APPEND(list, item)                                                                    \
    do {                                                                                           \
        (list)->items = memory_grow((list)->items, (list)->count + 1, sizeof(item));               \
        (list)->items[(list)->count++] = (item);                                                   \
    } while (0)

#endif
