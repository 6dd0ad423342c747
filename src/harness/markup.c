#include "harness/reports.h"
#include "util/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// XML cannot hold control codes or broken UTF-8, even escaped. In JUnit, "[[" begins a marker
// that has CI publish a file, and it does so even as an entity.
static void write_escaped(FILE *stream, const char *text)
{
    char *printable = string_copy(text);
    text_make_printable(printable);
    for (size_t i = 0; text[i]; i++) {
        if (strchr("<>&\"'\t", text[i]))
            fprintf(stream, "&#%d;", text[i]);
        else if (text[i] == '[' && text[i + 1] == '[')
            fputs("[ ", stream);
        else
            putc(text[i] == '\n' ? '\n' : printable[i], stream);
    }
    free(printable);
}

void markup(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *slot; (slot = strstr(format, "%s")); format = slot + 2) {
        fwrite(format, 1, slot - format, stream);
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): version 14 overlooks the va_start
        write_escaped(stream, va_arg(arguments, const char *));
    }
    fputs(format, stream);
    va_end(arguments);
}
