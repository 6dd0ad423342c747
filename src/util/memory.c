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

char *string_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

char *string_copy(const char *text)
{
    return checked(strdup(text));
}

Bytes bytes_copy(const void *data, size_t size)
{
    Bytes bytes = {0};
    bytes_append(&bytes, data, size);
    return bytes;
}

void bytes_append(Bytes *bytes, const void *data, size_t size)
{
    bytes->data = memory_resize(bytes->data, bytes->size + size);
    if (size > 0)
        memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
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
